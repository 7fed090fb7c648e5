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

Territories targets_of(const League& league, const Attack& attack) {
  const Config& rules = league.rules;
  const Board& board = league.published();
  const Realm& own = board.realm(attack.attacker);
  const Realm& theirs = board.realm(attack.defender);
  const bool within = may_stay_within(rules, attack);
  if (attack.type == Type::battle)
    return theirs.attackable & (within ? own.beside_held | own.held : own.beside_held);

  if (own.raid_origins.empty()) return {};
  Territories targets = theirs.attackable;
  if (!within && own.raid_origins.count() == 1) targets = targets - own.raid_origins;
  if (!rules.capital_protected) return targets;
  if (rules.capital_shields == Shields::everyone) return targets - board.shielded();
  return targets - (board.shielded() & Territories::only(theirs.capital));
}

Territories origins_of(const League& league, const Attack& attack) {
  const Realm& own = league.published().realm(attack.attacker);
  const bool within = may_stay_within(league.rules, attack);
  if (attack.type == Type::raid)
    return within ? own.raid_origins : own.raid_origins - Territories::only(attack.target);
  const Territories& near = league.world.borders[attack.target];
  return (within ? near | Territories::only(attack.target) : near) & own.held;
}

int stake_of(const Config& rules, const Attack& attack, int smaller, bool has_scenario) {
  const int points = attack.size - smaller <= rules.shortfall_tolerance ? attack.size : smaller;
  const bool is_raid = attack.type == Type::raid;
  const int divisor = is_raid ? rules.raid_divisor : rules.battle_divisor;
  const std::array lift = {divisor - 1, divisor / 2, 0};  // in the order of Rounding
  const int bonus = rules.scenario_bonus * (is_raid && rules.raid_bonus_twice ? 2 : 1);
  return (points + lift[static_cast<int>(rules.rounding)]) / divisor + (has_scenario ? bonus : 0);
}

}  // namespace wargauge::total_war
