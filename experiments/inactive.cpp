#include "experiments/inactive.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge {

std::vector<std::string> unused_numbers(const Rules& rules) {
  if (rules.schema->notes) return rules.schema->notes(rules);
  std::string code;
  for (const Parameter& parameter : rules.schema->parameters) {
    if (parameter.kind == ValueKind::code) code += folded(to_text(rules.value(parameter.key))) + ' ';
  }
  std::vector<std::string> notes;
  for (const Parameter& parameter : rules.schema->parameters) {
    // Its name alone, since Lua can spell the rest in many ways.
    if (parameter.key.starts_with(kCustom) &&
        code.find(parameter.key.substr(std::string_view(kCustom).size())) == std::string::npos)
      notes.push_back(parameter.key + " is inactive: no formula mentions it");
  }
  return notes;
}

std::vector<std::string> inactive_settings(const Rules& rules) {
  std::vector<std::string> notes = unused_numbers(rules);
  for (const auto& [key, setting] : rules.settings) {
    const Parameter& parameter = *rules.schema->find(key);
    if (!rules.is_active(parameter)) {
      notes.push_back(inactive_note(rules, key));
    } else if (parameter.kind == ValueKind::path && rules.inputs) {
      const std::shared_ptr<const InputFile> file = named_file(rules, key);
      if (file && file->is_carried && !file->hint.empty()) notes.push_back(file->hint);
    }
  }
  return notes;
}

std::string inactive_note(const Rules& rules, const std::string& key) {
  return key + " is inactive: " + why_inactive(rules, key);
}

std::string why_inactive(const Rules& rules, const std::string& key) {
  const Requirement& unmet = *rules.unmet_requirement(*rules.schema->find(key));
  if (unmet.value == Value("")) return unmet.key + " takes its place";
  return fmt::format("it applies only with {} = {}", unmet.key, to_toml(unmet.value));
}

}  // namespace wargauge
