#include "workbench/rule_catalogue.hpp"

#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge::workbench {
namespace {

constexpr const char* kNoPaths =
    "the workbench reads no file that a page names. To use such rules, save them and start it with `wargauge "
    "serve FILE`";
constexpr std::size_t kMostBytes = 1U << 20U;

void refuse_paths(const Registry& registry, const RuleFile& file) {
  for (const TomlEntry& entry : file.entries) {
    for (const auto& system : registry.systems) {
      const Parameter* parameter = system->schema()->find(entry.key);
      if (parameter != nullptr && parameter->kind == ValueKind::path && entry.value != Value(""))
        throw InputError(
            Mistake{file.locate(entry), fmt::format("{} names a file, but {}", entry.key, kNoPaths)});
    }
  }
}

Rules load_files(const Registry& registry, const std::vector<RuleFile>& files) {
  Mistakes mistakes;
  Rules rules = load_rules(registry, files, {}, {}, mistakes);
  mistakes.throw_if_any();
  return rules;
}

void apply(Rules& rules, const std::string& key, const std::string& typed) {
  const Parameter& parameter = find_parameter(*rules.schema, key);
  if (parameter.kind == ValueKind::path) throw InputError(fmt::format("{}: {}", key, kNoPaths));
  rules.settings[rules.schema->usual_key(key)] = {accept_value(parameter, key, typed), key};
}

// Each conflict is put down to the first of its keys that the request sets.
std::vector<Mistake> conflicts_in(const Registry& registry, const Rules& rules, const Settings& settings) {
  std::vector<Mistake> mistakes;
  for (const Conflict& conflict : find_conflicts(*registry.find(rules.system), rules)) {
    const auto set = std::ranges::find_if(
        conflict.keys, [&settings](const std::string& key) { return settings.contains(key); });
    mistakes.push_back({{}, conflict.message, set != conflict.keys.end() ? *set : ""});
  }

  return mistakes;
}

std::string edition_of(const std::vector<RuleFile>& files, const Rules& rules) {
  std::string edition = "saved";
  for (const RuleFile& file : files) {
    if (!file.built_in) edition += fmt::format(" {:08x}", file.checksum);
  }
  for (const auto& [key, setting] : rules.settings) {
    const auto file = rules.schema->find(key)->kind == ValueKind::path ? named_file(rules, key) : nullptr;
    if (file) edition += fmt::format(" {:08x}", file->checksum);
  }
  return edition;
}

}  // namespace

void Loaded::check() const {
  std::string text;
  for (const Mistake& mistake : mistakes) text += (text.empty() ? "" : "\n") + mistake.text();
  if (!mistakes.empty()) throw InputError(mistakes, text);
}

void Loaded::check_to_play() const {
  constexpr int kMostSamples = 256'000;
  check();
  const Parameter* samples = rules.schema->with_role(ParameterRole::sample_size);
  if (samples != nullptr && to_number(rules.value(samples->key)) > kMostSamples)
    throw InputError(Mistake{
        samples->key,
        fmt::format("the workbench's limit is {}. For more, use the command line", with_commas(kMostSamples)),
        samples->key});
}

RuleCatalogue::RuleCatalogue(const Registry& registry, std::vector<std::string> files) {
  for (const auto& system : registry.systems) {
    for (const auto& [name, text] : registry.rule_files) {
      if (name.substr(0, name.find('/')) == system->name() && std::ranges::count(files, name) == 0)
        files.push_back(name);
    }
  }
  for (const std::string& name : files) offered_.emplace_back(name, load_rules(registry, name).description);
}

std::vector<RuleFile> RuleCatalogue::files_named(const Registry& registry, const std::string& name) const {
  for (const auto& [offered, description] : offered_) {
    if (folded(offered) == folded(name)) return read_rule_files(registry, offered);
  }
  throw InputError(fmt::format(R"("{}" is not built in, and {})", name, kNoPaths));
}

std::vector<RuleFile> RuleCatalogue::files_of(const Registry& registry, const std::string& name,
                                              const std::string& text) const {
  if (text.size() > kMostBytes) throw InputError(name + " is over the limit of 1 MB");
  const std::filesystem::path label = std::filesystem::path(name).filename();
  RuleFile file = is_script(label) ? rules_for_script(registry, label, ParameterRole::script_code, text)
                                   : parse_rule_file(label, text);
  file.built_in = true;  // it is not on this disk
  refuse_paths(registry, file);
  const TomlEntry* extends = file.find("extends");
  std::vector<RuleFile> files = extends != nullptr
                                    ? files_named(registry, to_text(extends->value.value_or("")))
                                    : std::vector<RuleFile>();
  files.push_back(std::move(file));
  return files;
}

Loaded RuleCatalogue::load(const Registry& registry, const Variant& variant) const {
  std::vector<RuleFile> files =
      variant.text ? files_of(registry, variant.name, *variant.text) : files_named(registry, variant.name);
  const Rules unedited = load_files(registry, files);
  Loaded loaded{unedited, unedited, {}, edition_of(files, unedited)};
  Settings settings = variant.settings;
  // A script decides what the other settings may be, so it is laid over the files first.
  const Parameter* code = unedited.schema->with_role(ParameterRole::script_code);
  if (code != nullptr && settings.contains(code->key)) {
    files.push_back({code->key,
                     files.back().default_name,
                     {},
                     {{code->key, settings.extract(code->key).mapped(), 0, 1}},
                     true});
    loaded.original = loaded.rules = load_files(registry, files);
    loaded.original.settings[code->key].value = unedited.value(code->key);
  }
  for (const auto& [key, typed] : settings) {
    try {
      apply(loaded.rules, key, typed);
    } catch (const InputError& error) {
      loaded.mistakes.push_back({{}, error.what(), key});
    }
  }
  if (!variant.settings.empty()) {
    loaded.rules.name = unedited.name + ", changed";
    loaded.rules.description.clear();
  }
  loaded.rules.source = "RULES.toml";  // in any advice to replay it: the file that they would download
  if (loaded.mistakes.empty()) loaded.mistakes = conflicts_in(registry, loaded.rules, variant.settings);
  return loaded;
}

}  // namespace wargauge::workbench
