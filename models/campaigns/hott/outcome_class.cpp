#include "models/campaigns/hott/outcome_class.hpp"

namespace wargauge::hott {
namespace {

// Only the highest band applies.
Band band_of(const Config& config, const battle::Losses& losses) {
  const int points = losses.destroyed + (config.bands_count == BandsCount::all_losses ? losses.lost : 0);
  if (points >= config.crushing_from) return Band::crushing;
  if (points >= config.heavy_from) return Band::heavy;
  return points >= config.light_from ? Band::light : Band::none;
}

int damage_number(const Config& config, const battle::Losses& losses) {
  return 3 * static_cast<int>(band_of(config, losses)) + static_cast<int>(losses.general);
}

Damage damage_of(int number) {
  return {static_cast<Band>(number / 3), static_cast<battle::General>(number % 3)};
}

}  // namespace

int class_number(const Config& config, const battle::Outcome& outcome) {
  const int ending = 2 * static_cast<int>(outcome.winner) + (outcome.stronghold_captured ? 1 : 0);
  return (ending * kDamages + damage_number(config, outcome.attacker)) * kDamages +
         damage_number(config, outcome.defender);
}

OutcomeClass class_of(int number) {
  const int ending = number / (kDamages * kDamages);
  return {static_cast<battle::Winner>(ending / 2), damage_of(number / kDamages % kDamages),
          damage_of(number % kDamages), ending % 2 != 0};
}

ClassChances class_chances(const Config& config, const battle::Outcomes& outcomes) {
  ClassChances chances{};
  for (const battle::Outcome& outcome : outcomes) chances[class_number(config, outcome)] += outcome.chance;
  return chances;
}

}  // namespace wargauge::hott
