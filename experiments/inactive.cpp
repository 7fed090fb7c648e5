#include "experiments/inactive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/exploit/choices.hpp"
#include "experiments/load_rules.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge {
namespace {

bool is_overruled_by_mix(const Rules& rules, const std::string& key) {
  const Parameter* choice = choice_behind(*rules.schema, key);
  const std::vector<WeightedStrategy> mix = mix_in(rules);
  return choice != nullptr && !mix.empty() && std::ranges::all_of(mix, [choice](const WeightedStrategy& one) {
           return one.plays.contains(choice->key) && !is_fallback(*choice, one.plays.at(choice->key));
         });
}

bool is_overruled_by_players(const Rules& rules, const std::string& key) {
  const std::optional<MixKey> mixed = split_mix_key(key);
  for (int seat = 1; mixed && seat <= rules.players(); ++seat) {
    if (!rules.settings.contains(player_key(seat, mixed->choice))) return false;
  }
  return mixed.has_value();
}

}  // namespace

std::vector<std::string> unused_numbers(const Rules& rules) {
  std::vector<std::string> notes =
      rules.schema->notes ? rules.schema->notes(rules) : std::vector<std::string>();
  if (!rules.schema->own_sections.empty()) return notes;
  std::string code;
  for (const Parameter& parameter : rules.schema->parameters) {
    if (parameter.kind == ValueKind::code) code += folded(to_text(rules.value(parameter.key))) + ' ';
  }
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
      if (!is_from_built_in(rules, setting)) notes.push_back(inactive_note(rules, key));
    } else if (setting.line == 0 && is_overruled_by_mix(rules, key)) {
      notes.push_back(key + " is inactive: every strategy of the mix has its own");
    } else if (is_overruled_by_players(rules, key)) {
      notes.push_back(fmt::format(
          "{} is inactive: every player has a setting of their own. Remove {} from the [[player]] tables",
          key, split_mix_key(key)->choice));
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
