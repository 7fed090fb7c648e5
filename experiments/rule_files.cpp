#include "experiments/rule_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t kLimitMb = 1;
constexpr std::size_t kDeepestExtends = 16;

// A name is one line, or the rules could not be written out and read again.
std::string name_for(const fs::path& path) { return replace_control_characters(path.stem().string(), '_'); }

// `asker` is where the name was written.
RuleFile read_one(const Registry& registry, const std::string& name, const fs::path& folder,
                  const InputPlace& asker) {
  if (const auto found = registry.rule_files.find(folded(name)); found != registry.rule_files.end()) {
    return {found->first, found->first, {}, parse_toml(found->second, found->first), true};
  }
  const fs::path path = folder / name;
  if (is_script(path))
    return rules_for_script(registry, path, ParameterRole::script_file, path.filename().string());
  const auto refuse = [&asker](const std::string& message) { return InputError(Mistake{asker, message}); };
  if (folded(path.string()).ends_with(".lua.txt"))
    throw refuse(path.string() + " is a script, so rename it to end in .lua");
  if (folded(path.extension().string()) == ".csv")
    throw refuse(path.string() + " is not a rule file. " +
                 worded_for(registry.audience, "For a log of games, use `wargauge fit`",
                            "Only the command line can fit a log of games"));
  const std::shared_ptr<const InputFile> input = registry.files(path, kLimitMb);
  if (!path.has_extension() && input->is_absent) {
    std::vector<std::string> names;
    names.reserve(registry.rule_files.size());
    for (const auto& [built_in, text] : registry.rule_files) names.push_back(built_in);
    throw refuse(
        fmt::format(R"("{}" is neither built in nor a file. The nearest built-in is "{}"; {} lists them{})",
                    name, nearest(folded(name), names),
                    worded_for(registry.audience, "`wargauge rules`", "the Rules menu"), input->hint));
  }
  if (!input->contents) throw refuse(input->failure);
  RuleFile file = parse_rule_file(path, input->bytes());
  file.checksum = input->checksum;
  return file;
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

bool is_script(const fs::path& path) { return folded(path.extension().string()) == ".lua"; }

RuleFile rules_for_script(const Registry& registry, const fs::path& path, ParameterRole role,
                          const std::string& value) {
  for (const auto& system : registry.systems) {
    const std::shared_ptr<const Schema> schema = system->schema();
    if (const Parameter* parameter = schema->with_role(role))
      return {path.string(),
              name_for(path),
              path.parent_path(),
              {{"system", system->name(), 0, 1}, {parameter->key, value, 0, 1}}};
  }
  throw InputError(path.string() + " is a script, and none of these systems takes one");
}

RuleFile parse_rule_file(const fs::path& path, std::string_view text) {
  RuleFile file{path.string(), name_for(path), path.parent_path(), parse_toml(text, path.string())};
  if (const TomlEntry* territory = file.find("territory")) {
    throw InputError(Mistake{file.locate(*territory),
                             "a map goes in a file of its own, which the rules name in map.file"});
  }
  return file;
}

std::vector<RuleFile> read_rule_files(const Registry& registry, const std::string& source) {
  std::vector<RuleFile> files = {read_one(registry, source, {}, "")};
  std::vector<std::string> labels = {files.back().label};
  while (const TomlEntry* extends = files.back().find("extends")) {
    const InputPlace asker = files.back().locate(*extends);
    const auto* name = extends->value ? std::get_if<std::string>(&*extends->value) : nullptr;
    if (name == nullptr)
      throw InputError(Mistake{asker, "extends must name one built-in or file, in quotes"});
    RuleFile parent = read_one(registry, std::string(trim(*name)), files.back().folder, asker);
    labels.push_back(parent.label);
    if (std::ranges::any_of(files, [&parent](const RuleFile& file) { return same_file(file, parent); })) {
      throw InputError(
          Mistake{asker, fmt::format("extends goes round in a loop: {}", fmt::join(labels, " -> "))});
    }
    if (files.size() > kDeepestExtends) {
      throw InputError(Mistake{asker, fmt::format("extends is over the limit of {} deep", kDeepestExtends)});
    }
    files.push_back(std::move(parent));
  }
  std::ranges::reverse(files);
  return files;
}

}  // namespace wargauge
