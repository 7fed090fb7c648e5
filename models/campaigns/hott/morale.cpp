#include "models/campaigns/hott/morale.hpp"

#include <cmath>

#include "models/campaigns/hott/formulas.hpp"

namespace wargauge::hott {
namespace {

// Only the highest band applies.
Band band_of(const Bands& bands, const battle::Losses& losses) {
  const int points = losses.destroyed + (bands.count == BandsCount::all_losses ? losses.lost : 0);
  if (points >= bands.crushing_from) return Band::crushing;
  if (points >= bands.heavy_from) return Band::heavy;
  return points >= bands.light_from ? Band::light : Band::none;
}

Damage damage_of(int number) {
  return {static_cast<Band>(number / 3), static_cast<battle::General>(number % 3)};
}

using battle::General;
using battle::Winner;

// Decimals such as 0.7 are stored a hair low, which must not turn 5 x 0.7 into less than 3.5.
constexpr double kHair = 1e-9;

int break_point(const Config& config, int own, int other) {
  if (!config.break_formula.empty()) return config.formulas->break_point(own, other);
  if (config.break_rule == BreakRule::morale) return own;
  if (own == other) return own <= config.level_low_at ? config.break_level_low : config.break_level;
  if (own > other) return config.break_higher;
  return own <= config.far_lower_at * other + kHair ? config.break_far_lower : config.break_lower;
}

Result result_for(Role role, Winner winner) {
  if (winner == Winner::draw) return Result::even;
  return (winner == Winner::attacker) == (role == Role::attacker) ? Result::won : Result::lost;
}

MoraleLosses morale_losses(const Config& config, const OutcomeClass& outcome, Role role,
                           bool defender_landless) {
  const bool attacker = role == Role::attacker;
  const bool beaten = result_for(role, outcome.winner) == Result::lost;
  const Damage& damage = attacker ? outcome.attacker : outcome.defender;
  MoraleLosses losses;
  const auto suffer = [&losses](bool applies, std::string_view reason, int change) {
    if (applies && change != 0) losses.push_back({reason, change});
  };
  suffer(damage.band == Band::light, "light casualties", config.light_casualties);
  suffer(damage.band == Band::heavy, "heavy casualties", config.heavy_casualties);
  suffer(damage.band == Band::crushing, "crushing casualties", config.crushing_casualties);
  suffer(damage.general == General::lost, "general lost", config.general_lost);
  suffer(damage.general == General::destroyed, "general destroyed", config.general_destroyed);
  suffer(!attacker && outcome.stronghold_captured, "stronghold captured", config.stronghold_captured);
  suffer(!attacker && beaten && defender_landless, "nothing to cede", config.nothing_to_cede);
  suffer(attacker && beaten, "failed attack", config.failed_attack);
  return losses;
}

}  // namespace

Bands bands_of(const Config& config) {
  return {config.light_from, config.heavy_from, config.crushing_from, config.bands_count};
}

int damage_number(const Bands& bands, const battle::Losses& losses) {
  return 3 * static_cast<int>(band_of(bands, losses)) + static_cast<int>(losses.general);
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

battle::BreakPoints break_points(const Config& config, int attacker_morale, int defender_morale) {
  return {break_point(config, attacker_morale, defender_morale),
          break_point(config, defender_morale, attacker_morale)};
}

Aftermath aftermath(const Config& config, const OutcomeClass& outcome, Role role, bool defender_landless) {
  Aftermath after{result_for(role, outcome.winner)};
  if (outcome.winner == Winner::attacker && !defender_landless) {
    after.provinces = role == Role::attacker ? 1 : -1;
  }
  if (!config.carry_over) return after;

  after.losses = morale_losses(config, outcome, role, defender_landless);
  int size = 0;
  for (const MoraleLoss& loss : after.losses) size -= loss.change;
  after.scaled_loss = -static_cast<int>(std::lround(size * config.loss_scale + kHair));
  after.victory = after.result == Result::won ? config.victory : 0;
  return after;
}

Aftermath aftermath(const Config& config, const battle::Outcome& outcome, Role role, bool defender_landless) {
  Aftermath after =
      aftermath(config, class_of(class_number(bands_of(config), outcome)), role, defender_landless);
  if (config.has_morale_formula())
    after.by_formula = config.formulas->morale_change(outcome, role, defender_landless, after);
  return after;
}

Aftermath aftermath(const Config& config, Forfeit forfeit, Role role, bool defender_landless) {
  Aftermath after = aftermath(config, OutcomeClass{forfeit.winner}, role, defender_landless);
  if (config.has_morale_formula())
    after.by_formula = config.formulas->morale_change({forfeit.winner}, role, defender_landless, after);
  return after;
}

int winter_gain(const Config& config, int provinces, int morale) {
  if (!config.carry_over) return 0;
  if (!config.winter_formula.empty()) return config.formulas->winter_gain(provinces, morale);
  return config.winter_flat + config.winter_per_province * provinces;
}

}  // namespace wargauge::hott
