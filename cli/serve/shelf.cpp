#include "cli/serve/shelf.hpp"

#include <fmt/format.h>

#include "cli/serve/stock.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

constexpr const char* kNoPaths =
    "the workbench reads no file that a page names. To use such rules, save them and start it with `wargauge "
    "serve FILE`";
constexpr std::size_t kMostBytes = 1U << 20U;
constexpr const char* kCode = "code";

// A script decides what the other settings may be, so it is laid over the files first.
Rules load_with_code(const Registry& registry, std::vector<RuleFile> files, const Settings& settings) {
  if (settings.contains(kCode))
    files.push_back({kCode, files.back().default_name, {}, {{kCode, settings.at(kCode), 0, 1}}, true});
  Mistakes mistakes;
  Rules rules = load_rules(registry, files, {}, {}, mistakes);
  mistakes.throw_if_any();
  return rules;
}

void apply(Rules& rules, const std::string& key, const std::string& typed) {
  const Parameter& parameter = find_parameter(*rules.schema, key);
  if (parameter.kind == ValueKind::path) throw InputError(fmt::format("{}: {}", key, kNoPaths));
  rules.settings[key] = {accept_value(parameter, key, typed), key};
}

}  // namespace

Shelf::Shelf(const Registry& registry, std::vector<std::string> files) : registry_(registry) {
  for (const auto& system : registry.systems) {
    for (const auto& [name, text] : registry.rule_files) {
      if (name.substr(0, name.find('/')) == system->name() && std::ranges::count(files, name) == 0)
        files.push_back(name);
    }
  }
  for (const std::string& name : files) offered_.emplace_back(name, load_rules(registry, name).description);
}

std::vector<RuleFile> Shelf::files_named(const std::string& name) const {
  for (const auto& [offered, description] : offered_) {
    if (folded(offered) == folded(name)) return read_rule_files(registry_, offered);
  }
  throw InputError(fmt::format(R"("{}" is not built in, and {})", name, kNoPaths));
}

std::vector<RuleFile> Shelf::files_of(const std::string& name, const std::string& text) const {
  if (text.size() > kMostBytes) throw InputError(name + " is over the limit of 1 MB");
  const std::filesystem::path label = std::filesystem::path(name).filename();
  RuleFile file = folded(label.extension().string()) == ".lua"
                      ? RuleFile{label.string(),
                                 label.stem().string(),
                                 {},
                                 {{"system", "script", 0, 1}, {kCode, text, 0, 1}}}
                      : parse_rule_file(label, text);
  file.built_in = true;  // it is not on this disk
  refuse_paths(file);
  const TomlEntry* extends = file.find("extends");
  std::vector<RuleFile> files =
      extends != nullptr ? files_named(to_text(extends->value.value_or(""))) : std::vector<RuleFile>();
  files.push_back(std::move(file));
  return files;
}

void Shelf::refuse_paths(const RuleFile& file) const {
  for (const TomlEntry& entry : file.entries) {
    for (const auto& system : registry_.systems) {
      const Parameter* parameter = system->schema()->find(entry.key);
      if (parameter != nullptr && parameter->kind == ValueKind::path && entry.value != Value(""))
        throw InputError(fmt::format("{}: {} names a file, but {}", file.place(entry), entry.key, kNoPaths));
    }
  }
}

Loaded Shelf::load(const Variant& variant) const {
  const std::vector<RuleFile> files =
      variant.text ? files_of(variant.name, *variant.text) : files_named(variant.name);
  const Rules unedited = load_with_code(registry_, files, {});
  const bool is_edited = variant.settings.contains(kCode);
  Loaded loaded{.rules = is_edited ? load_with_code(registry_, files, variant.settings) : unedited};
  loaded.original = loaded.rules;
  if (is_edited) loaded.original.settings[kCode].value = unedited.value(kCode);
  for (const auto& [key, typed] : variant.settings) {
    try {
      if (key != kCode) apply(loaded.rules, key, typed);
    } catch (const InputError& error) {
      loaded.mistakes.push_back({key, error.what()});
    }
  }
  if (!variant.settings.empty()) {
    loaded.rules.name = unedited.name + ", changed";
    loaded.rules.description.clear();
  }
  loaded.rules.source = "RULES.toml";  // in any advice to replay it: the file that they would download
  return loaded;
}

void Shelf::check(const Loaded& loaded, const Variant& variant) const {
  if (!loaded.mistakes.empty()) throw BadSettings(loaded.mistakes);
  const Rules& rules = loaded.rules;
  std::vector<Mistake> mistakes;
  for (const Conflict& conflict : find_conflicts(*registry_.find(rules.system), rules)) {
    const auto set = std::ranges::find_if(
        conflict.keys, [&variant](const std::string& key) { return variant.settings.contains(key); });
    mistakes.push_back({set != conflict.keys.end() ? *set : "", conflict.message});
  }
  if (!mistakes.empty()) throw BadSettings(std::move(mistakes));
}

std::string edition_of(const Rules& rules) { return "saved" + FileChecksums().of(input_files(rules)); }

std::vector<Mistake> mistakes_in(const std::string& message, const Settings& settings) {
  std::vector<Mistake> mistakes;
  for (const std::string& whole_line : split_at(message, '\n')) {
    const std::string line(trim(whole_line));
    const std::string key = line.substr(0, line.find(':'));
    if (settings.contains(key)) {
      const std::string rest(trim(std::string_view(line).substr(std::min(line.size(), key.size() + 1))));
      mistakes.push_back({key, key == kCode ? "line " + rest : rest});
    } else if (mistakes.empty()) {
      mistakes.push_back({"", line});
    } else {
      mistakes.back().message += '\n' + line;
    }
  }
  return mistakes;
}

}  // namespace wargauge::cli
