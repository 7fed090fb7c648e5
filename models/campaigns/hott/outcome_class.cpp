#include "models/campaigns/hott/outcome_class.hpp"

namespace wargauge::hott {
namespace {

// Only the highest band applies.
Band band_of(const Bands& bands, const battle::Losses& losses) {
  const int points = losses.destroyed + (bands.count == BandsCount::all_losses ? losses.lost : 0);
  if (points >= bands.crushing_from) return Band::crushing;
  if (points >= bands.heavy_from) return Band::heavy;
  return points >= bands.light_from ? Band::light : Band::none;
}

int damage_number(const Bands& bands, const battle::Losses& losses) {
  return 3 * static_cast<int>(band_of(bands, losses)) + static_cast<int>(losses.general);
}

Damage damage_of(int number) {
  return {static_cast<Band>(number / 3), static_cast<battle::General>(number % 3)};
}

}  // namespace

Bands bands_of(const Config& config) {
  return {config.light_from, config.heavy_from, config.crushing_from, config.bands_count};
}

int class_number(const Bands& bands, const battle::Outcome& outcome) {
  const int ending = 2 * static_cast<int>(outcome.winner) + (outcome.stronghold_captured ? 1 : 0);
  return (ending * kDamages + damage_number(bands, outcome.attacker)) * kDamages +
         damage_number(bands, outcome.defender);
}

OutcomeClass class_of(int number) {
  const int ending = number / (kDamages * kDamages);
  return {static_cast<battle::Winner>(ending / 2), damage_of(number / kDamages % kDamages),
          damage_of(number % kDamages), ending % 2 != 0};
}

ClassChances class_chances(const Bands& bands, const battle::Outcomes& outcomes) {
  ClassChances chances{};
  for (const battle::Outcome& outcome : outcomes) chances[class_number(bands, outcome)] += outcome.chance;
  return chances;
}

}  // namespace wargauge::hott
