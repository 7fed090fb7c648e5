// Which attacks are legal, and what they are worth.
#include <algorithm>

#include "models/campaigns/total_war/rules.hpp"

namespace wargauge::total_war {
namespace {

// Whether origin and target may be one territory.
bool may_stay_within(const Config& rules, const Attack& attack) {
  if (rules.same_territory == SameTerritory::all) return true;
  return rules.same_territory == SameTerritory::challenge_only ? attack.is_challenge
                                                               : attack.type == Type::raid;
}

}  // namespace

Reach reach_of(const League& league, const Attack& attack, int sector) {
  const Config& rules = league.rules;
  const Board& board = league.published();
  const Estate& own = board.estate(attack.attacker, sector);
  const bool within = may_stay_within(rules, attack);
  if (attack.type == Type::battle) {
    const Territories held = within ? own.held : 0;
    const Territories outposts = held & ~only(league.home_of(attack.attacker), sector);
    return {own.beside_held | held, 0, ~(own.beside_outposts | outposts)};
  }

  const int origins = board.realm(attack.attacker).raid_origins;
  if (origins == 0) return {0, 0, 0};
  const Territories open = !within && origins == 1 ? ~own.raid_origins : ~Territories{0};
  const Territories shielded = rules.capital_protected ? board.shielded(sector) : 0;
  return {rules.capital_shields == Shields::everyone ? open & ~shielded : open, shielded, 0};
}

Territories targets_of(const League& league, const Attack& attack, int sector) {
  return reach_of(league, attack, sector)
      .targets(league.published().estate(attack.defender, sector),
               only(league.home_of(attack.defender), sector));
}

Territories origins_of(const League& league, const Attack& attack, int sector) {
  const Estate& own = league.published().estate(attack.attacker, sector);
  const bool within = may_stay_within(league.rules, attack);
  const Territories target = only(attack.target, sector);
  if (attack.type == Type::raid) return within ? own.raid_origins : own.raid_origins & ~target;
  const Territories near = league.world.borders(attack.target, sector);
  return (within ? near | target : near) & own.held;
}

int stake_of(const Config& rules, const Attack& attack, int smaller, bool has_scenario) {
  const int points = attack.size - smaller <= rules.shortfall_tolerance ? attack.size : smaller;
  const bool is_raid = attack.type == Type::raid;
  const int divisor = is_raid ? rules.raid_divisor : rules.battle_divisor;
  const std::array lift = {divisor - 1, divisor / 2, 0};  // in the order of Rounding
  const int bonus = rules.scenario_bonus * (is_raid && rules.raid_bonus_twice ? 2 : 1);
  return (points + lift[static_cast<int>(rules.rounding)]) / divisor + one_if(has_scenario) * bonus;
}

}  // namespace wargauge::total_war
