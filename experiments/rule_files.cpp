#include "experiments/rule_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/input_error.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t kLimitMb = 1;
constexpr std::size_t kDeepestExtends = 16;

// A name is one line, or the rules could not be written out and read again.
std::string name_for(const fs::path& path) { return replace_control_characters(path.stem().string(), '_'); }

// `asker` is where the name was written, as the start of a message.
RuleFile read_one(const Registry& registry, const std::string& name, const fs::path& folder,
                  const std::string& asker) {
  if (const auto found = registry.rule_files.find(folded(name)); found != registry.rule_files.end()) {
    return {found->first, found->first, {}, parse_toml(found->second, found->first), true};
  }
  const fs::path path = folder / name;
  std::error_code unknown;
  if (!path.has_extension() && !fs::is_regular_file(path, unknown)) {
    std::vector<std::string> names;
    names.reserve(registry.rule_files.size());
    for (const auto& [built_in, text] : registry.rule_files) names.push_back(built_in);
    throw InputError(fmt::format(
        R"({}"{}" is neither built in nor a file. The nearest built-in is "{}"; `wargauge rules` lists them{})",
        asker, name, nearest(folded(name), names), hint_at_missing(path)));
  }
  if (folded(path.extension().string()) == ".lua") {  // a script alone is the rule file that would name it
    return {path.string(),
            name_for(path),
            path.parent_path(),
            {{"system", "script", 0, 1}, {"script", path.filename().string(), 0, 1}}};
  }
  if (folded(path.string()).ends_with(".lua.txt"))
    throw InputError(fmt::format("{}{} is a script, so rename it to end in .lua", asker, path.string()));
  if (folded(path.extension().string()) == ".csv")
    throw InputError(
        fmt::format("{}{} is not a rule file. For a log of games, use `wargauge fit`", asker, path.string()));
  std::string text;
  try {
    text = read_input(path, kLimitMb);
  } catch (const InputError& error) {
    throw InputError(asker + error.what());
  }
  return parse_rule_file(path, text);
}

bool same_file(const RuleFile& one, const RuleFile& other) {
  std::error_code built_in;
  return one.label == other.label || fs::equivalent(one.label, other.label, built_in);
}

}  // namespace

const TomlEntry* RuleFile::find(std::string_view key) const {
  const auto found = std::ranges::find(entries, key, &TomlEntry::key);
  return found == entries.end() ? nullptr : &*found;
}

std::string RuleFile::place(const TomlEntry& entry) const { return fmt::format("{}:{}", label, entry.line); }

RuleFile parse_rule_file(const fs::path& path, std::string_view text) {
  RuleFile file{path.string(), name_for(path), path.parent_path(), parse_toml(text, path.string())};
  if (const TomlEntry* territory = file.find("territory")) {
    throw InputError(file.place(*territory) +
                     ": a map goes in a file of its own, which the rules name in map.file");
  }
  return file;
}

std::vector<RuleFile> read_rule_files(const Registry& registry, const std::string& source) {
  std::vector<RuleFile> files = {read_one(registry, source, {}, "")};
  std::vector<std::string> labels = {files.back().label};
  while (const TomlEntry* extends = files.back().find("extends")) {
    const std::string asker = files.back().place(*extends) + ": ";
    const auto* name = extends->value ? std::get_if<std::string>(&*extends->value) : nullptr;
    if (name == nullptr) throw InputError(asker + "extends must name one built-in or file, in quotes");
    RuleFile parent = read_one(registry, std::string(trim(*name)), files.back().folder, asker);
    labels.push_back(parent.label);
    if (std::ranges::any_of(files, [&parent](const RuleFile& file) { return same_file(file, parent); })) {
      throw InputError(fmt::format("{}extends goes round in a loop: {}", asker, fmt::join(labels, " -> ")));
    }
    if (files.size() > kDeepestExtends) {
      throw InputError(fmt::format("{}extends is over the limit of {} deep", asker, kDeepestExtends));
    }
    files.push_back(std::move(parent));
  }
  std::ranges::reverse(files);
  return files;
}

}  // namespace wargauge
