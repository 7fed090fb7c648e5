// Rules as text: to take away, or to edit, and the words that an editor may offer.

#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "io/text.hpp"
#include "models/kit/named_file.hpp"
#include "workbench/job.hpp"

namespace wargauge::workbench {
namespace {

namespace fs = std::filesystem;

std::string file_name_for(const Variant& variant) { return fs::path(variant.name).stem().string() + ".toml"; }

// Every setting spelled out, and any study.
std::string written_afresh(const Loaded& loaded, bool is_changed_built_in) {
  Rules rules = loaded.rules;
  // What a built-in says of itself may no longer be true.
  rules.name = is_changed_built_in ? loaded.rules.name : loaded.original.name;
  rules.description = is_changed_built_in ? "" : loaded.original.description;
  FileCarrier carrier(Carry::all);
  Mistakes unheeded;  // a sweep names them
  const std::vector<Axis> axes = make_axes(*rules.schema, loaded.study.axes, {}, true, unheeded);
  const std::string text = write_settings(carrier.take(rules));
  const std::string study = write_study_tables(loaded.study, rules, axes, carrier);
  return text + study + carrier.text();
}

// The designer's own text, with its notes, and then the files that it names. None unless that is the whole
// of the rules, and names no folder.
std::optional<std::string> as_written(const Job& job, const Loaded& loaded) {
  const Variant& variant = job.request.rules;
  if (!variant.settings.empty() || is_script(variant.name)) return std::nullopt;
  const std::optional<std::string> text = job.catalogue.own_text(job.registry, variant);
  if (!text) return std::nullopt;
  FileCarrier carrier(Carry::all);
  for (const TomlEntry& entry : parse_toml(*text, variant.name)) {
    const std::string value = to_text(entry.value.value_or(""));
    if (entry.key == "extends" && !job.registry.rule_files.contains(folded(value))) return std::nullopt;
    const bool is_varied = entry.key.starts_with("vary.");
    const Parameter* parameter =
        loaded.rules.schema->find(is_varied ? entry.key.substr(entry.key.find('.') + 1) : entry.key);
    if (parameter == nullptr || parameter->kind != ValueKind::path) continue;
    if (is_varied || fs::path(value).has_parent_path()) return std::nullopt;
    if (const auto file = named_file(loaded.rules, entry.key); file && !file->is_carried)
      carrier.add(value, *file);
  }
  return *text + carrier.text();
}

// Rules with a mistake cannot say which other files they need.
Variant own_to_edit(const Job& job, const Variant& variant) {
  try {
    return job.catalogue.pack(job.registry, variant);
  } catch (const InputError&) {
    const std::string name = fs::path(variant.name).filename().string();
    return {.name = name, .files = {{name, job.catalogue.own_text(job.registry, variant).value_or("")}}};
  }
}

// A script goes in a file of its own, where its lines are numbered as its mistakes are.
Files built_in_to_edit(Rules rules, const std::string& stem, const std::string& own_text) {
  if (!rules.schema->own_sections.empty()) return {{stem + ".toml", own_text}};
  Files files;
  const Parameter* script = rules.schema->with_role(ParameterRole::script_file);
  const Parameter* code = rules.schema->with_role(ParameterRole::script_code);
  if (script != nullptr && code != nullptr && rules.settings.contains(code->key)) {
    files[stem + ".lua"] = to_text(rules.settings.extract(code->key).mapped().value);
    rules.settings[script->key].value = stem + ".lua";
  }
  rules.name.clear();
  files[stem + ".toml"] = write_settings(rules);
  return files;
}

}  // namespace

OutputFile whole_rule_file(const Job& job, const Loaded& loaded, bool keeps_notes) {
  const Variant& variant = job.request.rules;
  const bool is_changed_built_in =
      !variant.settings.empty() && job.catalogue.is_built_in(job.registry, variant);
  const std::optional<std::string> own = keeps_notes ? as_written(job, loaded) : std::nullopt;
  return {file_name_for(variant), own ? *own : written_afresh(loaded, is_changed_built_in)};
}

void answer_source(const Job& job) {
  Variant variant = job.request.rules;
  variant.settings.clear();
  if (!job.catalogue.is_built_in(job.registry, variant))
    return job.send({.rules = own_to_edit(job, variant)});
  const std::string stem = "my-" + fs::path(variant.name).stem().string();
  job.send({.rules = Variant{.name = stem + ".toml",
                             .files = built_in_to_edit(job.load(variant).rules, stem,
                                                       job.registry.rule_files.at(folded(variant.name)))}});
}

void answer_glossary(const Job& job) {
  const CampaignSystem* system = job.registry.find(job.request.key);
  if (system == nullptr) throw InputError(fmt::format(R"(there is no system called "{}")", job.request.key));
  const Glossary glossary = system->glossary();
  const Rules specimen{.schema = system->schema_declared_by(glossary.specimen)};
  Message message{.words = glossary.words};
  for (const Parameter& parameter : specimen.schema->parameters)
    message.parameters.push_back(
        {&parameter, parameter.key, parameter.default_value, parameter.default_value});
  for (const Parameter& parameter : specimen.schema->per_player) {
    message.parameters.push_back(
        {&parameter, "player.*." + parameter.key, parameter.default_value, parameter.default_value});
  }
  job.send(message);
}

}  // namespace wargauge::workbench
