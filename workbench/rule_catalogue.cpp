#include "workbench/rule_catalogue.hpp"

#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "io/encoding.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"
#include "models/kit/named_file.hpp"
#include "workbench/opened_files.hpp"

namespace wargauge::workbench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNoPaths =
    "the workbench reads no file that a page names. Open the rule file together with the files that it needs";
constexpr std::size_t kMostBytes = 1U << 20U;

bool is_opened(const Variant& variant) { return variant.text || variant.files.contains(variant.name); }

// Of the rule files that are served, and those that they name. Null for any other.
std::shared_ptr<const InputFile> served_file(const Registry& registry, const std::vector<std::string>& served,
                                             const fs::path& wanted, std::uintmax_t limit_mb) {
  const auto regular = [](const fs::path& path) { return folded(regular_form(path).string()); };
  for (const std::string& name : served) {
    Mistakes unheeded;
    for (const fs::path& path :
         input_files(load_rules(registry, read_rule_files(registry, name), {}, {}, unheeded))) {
      if (regular(path) == regular(wanted)) return registry.files(path, limit_mb);
    }
  }
  return nullptr;
}

Rules load_files(const Registry& registry, const std::vector<RuleFile>& files) {
  Mistakes mistakes;
  Rules rules = load_rules(registry, files, {}, {}, mistakes);
  mistakes.throw_if_any();
  // One that was opened has no folder.
  for (auto& [key, setting] : rules.settings) {
    const auto file = rules.schema->find(key)->kind == ValueKind::path ? named_file(rules, key) : nullptr;
    if (file) setting.value = file->path.string();
  }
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

RuleCatalogue::RuleCatalogue(const Registry& registry, std::vector<std::string> files) : served_(files) {
  for (const auto& system : registry.systems) {
    for (const auto& [name, text] : registry.rule_files) {
      if (name.substr(0, name.find('/')) == system->name() && std::ranges::count(files, name) == 0)
        files.push_back(name);
    }
  }
  for (const std::string& name : files)
    offered_.emplace_back(name, load_rules(registry, name, {}, Studies::taken).description);
}

const std::string& RuleCatalogue::offered_as(const std::string& name) const {
  for (const auto& [offered, description] : offered_) {
    if (folded(offered) == folded(name)) return offered;
  }
  throw InputError(fmt::format(R"("{}" is not built in, and {})", name, kNoPaths));
}

Registry RuleCatalogue::registry_for(Registry registry, const Variant& variant) const {
  if (!is_opened(variant)) return registry;
  registry.files = opened_source(variant.files, std::bind_front(served_file, registry, served_));
  return registry;
}

std::vector<RuleFile> RuleCatalogue::files_of(const Registry& registry, const Variant& variant) const {
  if (!is_opened(variant)) return read_rule_files(registry, offered_as(variant.name));
  const fs::path label = fs::path(variant.name).filename();
  const std::string text = variant.text ? *variant.text : utf8_of(*registry.files(label, kMostBytes >> 20U));
  if (text.size() > kMostBytes) throw InputError(variant.name + " is over the limit of 1 MB");
  RuleFile file = is_script(label) ? rules_for_script(registry, label, ParameterRole::script_code, text)
                                   : parse_rule_file(label, text);
  file.built_in = true;  // it is not on this disk
  const TomlEntry* extends = file.find("extends");
  std::vector<RuleFile> files =
      extends != nullptr ? read_rule_files(registry, std::string(trim(to_text(extends->value.value_or("")))))
                         : std::vector<RuleFile>();
  files.push_back(std::move(file));
  return files;
}

bool RuleCatalogue::is_built_in(const Registry& registry, const Variant& variant) const {
  return !is_opened(variant) && registry.rule_files.contains(folded(offered_as(variant.name)));
}

std::optional<std::string> RuleCatalogue::own_text(const Registry& given, const Variant& variant) const {
  if (variant.text || is_built_in(given, variant)) return variant.text;
  const std::string& path = is_opened(variant) ? variant.name : offered_as(variant.name);
  return utf8_of(*registry_for(given, variant).files(path, kMostBytes >> 20U));
}

Variant RuleCatalogue::pack(const Registry& given, const Variant& variant) const {
  constexpr std::uintmax_t kLimitMb = 4;
  const Loaded loaded = load(given, variant);
  const Registry registry = registry_for(given, variant);
  Variant whole{.name = variant.name, .settings = variant.settings};
  if (is_built_in(registry, variant)) return whole;
  whole.name = fs::path(variant.name).filename().string();
  whole.files[whole.name] =
      variant.text
          ? *variant.text
          : registry.files(is_opened(variant) ? variant.name : offered_as(variant.name), kLimitMb)->bytes();
  for (const fs::path& path : input_files(loaded.original)) {
    const std::shared_ptr<const InputFile> file = registry.files(path, kLimitMb);
    if (file->is_absent) continue;  // the rules may not need it
    const auto [kept, is_new] = whole.files.emplace(file->path.filename().string(), file->bytes());
    if (kept->second != file->bytes())
      throw InputError(
          fmt::format("these rules need two files that are both called {}. Rename one", kept->first));
  }
  return whole;
}

Loaded RuleCatalogue::load(const Registry& given, const Variant& variant) const {
  const Registry registry = registry_for(given, variant);
  std::vector<RuleFile> files = files_of(registry, variant);
  const Rules unedited = load_files(registry, files);
  Mistakes unheeded;  // only a sweep has any use for its study
  Loaded loaded{unedited, unedited, {}, edition_of(files, unedited), study_options_in(files, unheeded)};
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
  if (loaded.mistakes.empty()) loaded.mistakes = conflicts_in(registry, loaded.rules, variant.settings);
  return loaded;
}

}  // namespace wargauge::workbench
