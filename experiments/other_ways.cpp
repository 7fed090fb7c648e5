#include "experiments/other_ways.hpp"

#include <algorithm>

#include "experiments/exploit/choices.hpp"
#include "experiments/load_rules.hpp"

namespace wargauge {

std::optional<Rules> rules_for(const Registry& registry, const Rules& rules, const OtherWay& way) {
  Rules other = rules;
  bool differs = false;
  for (const auto& [key, value] : way.settings) other.settings[key] = {value, way.words};
  for (const auto& [key, value] : way.settings) {
    const Parameter* own = choice_behind(*rules.schema, key);
    const auto is_of_choice = [&](const auto& setting) {
      const Parameter* parameter = rules.schema->find(setting.first);
      return parameter == own && setting.second.value != own->default_value;
    };
    const bool overrules = std::erase_if(other.settings, is_of_choice) > 0;
    differs =
        differs || overrules || (rules.value(key) != value && other.is_active(*rules.schema->find(key)));
  }
  if (!differs || !find_conflicts(*registry.find(rules.system), other).empty()) return std::nullopt;
  return other;
}

std::vector<PlayedWay> play_other_ways(const Registry& registry, const Trial& trial,
                                       const Execution& execution) {
  constexpr std::uint64_t kMostOfEach = 4096;
  const Rules& rules = trial.rules().front();
  const std::uint64_t seed = trial.variants().front().batch.seed();
  const std::uint64_t campaigns = std::clamp<std::uint64_t>(
      trial.campaigns() / 16, std::min<std::uint64_t>(trial.campaigns(), kGroups), kMostOfEach);
  std::vector<PlayedWay> played;
  for (const OtherWay& way : rules.schema->other_ways) {
    const std::optional<Rules> other = rules_for(registry, rules, way);
    if (!other) continue;
    const std::vector<Rules> variants =
        trial.variants().size() > 1 ? with_control(*other) : std::vector{*other};
    played.push_back({way, Trial(trial.preparer(), variants, seed, execution.quiet(), Depth::verdict)});
    played.back().trial.play({campaigns});
  }
  return played;
}

}  // namespace wargauge
