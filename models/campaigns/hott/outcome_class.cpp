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
  return kFirstClass[static_cast<int>(outcome.winner)] + (outcome.stronghold_captured ? kDamagePairs : 0) +
         kDamages * damage_number(config, outcome.attacker) + damage_number(config, outcome.defender);
}

OutcomeClass class_of(int number) {
  int winner = 0;
  while (number >= kFirstClass[winner + 1]) ++winner;
  number -= kFirstClass[winner];
  return {static_cast<battle::Winner>(winner), damage_of(number / kDamages % kDamages),
          damage_of(number % kDamages), number >= kDamagePairs};
}

ClassChances class_chances(const Config& config, const battle::Outcomes& outcomes) {
  ClassChances chances{};
  for (const battle::Outcome& outcome : outcomes) chances[class_number(config, outcome)] += outcome.chance;
  return chances;
}

}  // namespace wargauge::hott
