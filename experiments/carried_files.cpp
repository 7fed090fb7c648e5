#include "experiments/carried_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/encoding.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge {
namespace {

std::optional<std::string> carried_text(const RuleFile& file, int number, const char* part) {
  const TomlEntry* entry = file.find(fmt::format("file.{}.{}", number, part));
  return entry != nullptr && entry->value ? std::optional(to_text(*entry->value)) : std::nullopt;
}

InputFile read_carried(const RuleFile& file, int number) {
  const std::optional<std::string> name = carried_text(file, number, "name");
  const std::optional<std::string> text = carried_text(file, number, "text");
  const std::optional<std::string> bytes = carried_text(file, number, "bytes");
  if (!name || text.has_value() == bytes.has_value())
    throw InputError("each [[file]] needs a name, and either its text or its bytes");
  InputFile carried{.path = file.folder / *name, .contents = text ? *text : bytes_in_letters(*bytes)};
  carried.checksum = checksum_of(*carried.contents);
  carried.is_carried = true;
  return carried;
}

Rules with_script_inside(Rules rules) {
  const Parameter* script = rules.schema->with_role(ParameterRole::script_file);
  const Parameter* code = rules.schema->with_role(ParameterRole::script_code);
  if (script != nullptr && code != nullptr) {
    if (const auto file = named_file(rules, script->key)) rules.settings[code->key].value = utf8_of(*file);
    rules.settings.erase(script->key);
  }
  return rules;
}

}  // namespace

bool is_of_carried_file(const TomlEntry& entry) {
  const std::vector<std::string> words = split_at(entry.key, '.');
  return words.front() == "file" && (entry.tables > 0 || (words.size() == 3 && parse_number(words[1])));
}

FileSource with_carried_files(const std::vector<RuleFile>& files, FileSource others, Mistakes& mistakes) {
  std::map<std::filesystem::path, std::shared_ptr<const InputFile>> carried;
  for (const RuleFile& file : files) {
    const TomlEntry* all = file.find("file");
    for (int number = 1; all != nullptr && number <= all->tables; ++number) {
      mistakes.attempt({file.label, all->item_lines[number - 1]}, [&] {
        const auto one = std::make_shared<InputFile>(read_carried(file, number));
        carried[regular_form(one->path)] = one;
      });
    }
  }
  if (carried.empty()) return others;
  return [carried, others = std::move(others)](const std::filesystem::path& path, std::uintmax_t limit_mb) {
    std::shared_ptr<const InputFile> beside = others(path, limit_mb);
    const auto inside = carried.find(regular_form(path));
    if (inside == carried.end()) return beside;
    if (!beside->contents || beside->contents == inside->second->contents) return inside->second;
    InputFile noted = *inside->second;
    noted.hint = fmt::format(
        "{} is inactive: the rule file holds another copy of it. To use this one, delete that [[file]] table",
        path.filename().string());
    return std::make_shared<const InputFile>(std::move(noted));
  };
}

std::string FileCarrier::take(const Rules& rules, const Parameter& parameter, const std::string& path) {
  if (path.empty() || (carry_ == Carry::as_before && !rules.inputs)) return path;
  const std::shared_ptr<const InputFile> file = file_for(rules, parameter, path);
  return carry_ == Carry::all || file->is_carried ? add(std::filesystem::path(path).filename(), *file) : path;
}

Rules FileCarrier::take(Rules rules) {
  if (carry_ == Carry::all) rules = with_script_inside(std::move(rules));
  for (auto& [key, setting] : rules.settings) {
    const Parameter* parameter = rules.schema->find(key);
    if (parameter != nullptr && parameter->kind == ValueKind::path)
      setting.value = take(rules, *parameter, to_text(setting.value));
  }
  return rules;
}

std::string FileCarrier::add(const std::filesystem::path& name, const InputFile& file) {
  std::string unused = name.string();
  for (int copy = 2; files_.emplace(unused, file.contents).first->second != file.contents; ++copy)
    unused = fmt::format("{}-{}{}", name.stem().string(), copy, name.extension().string());
  return unused;
}

std::string FileCarrier::text() const {
  constexpr std::size_t kMostBytes = 900'000;  // a rule file's own limit is 1 MB
  std::string all;
  for (const auto& [name, contents] : files_) {
    std::string table;
    if (contents && contents->size() <= kMostBytes) {
      table = is_utf8(*contents) ? "text = " + lines_to_toml(*contents)
                                 : "bytes = " + to_toml(letters_for_bytes(*contents));
    }
    all += table.empty() || all.size() + table.size() > kMostBytes
               ? fmt::format("\n# Keep {} beside this file, which {}.\n", to_toml(name),
                             contents ? "has no room for it" : "does not hold it")
               : fmt::format("\n[[file]]\nname = {}\n{}\n", to_toml(name), table);
  }
  return all;
}

}  // namespace wargauge
