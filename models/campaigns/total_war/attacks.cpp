// Which attacks are legal, what they are worth, and how members choose among them.
#include <algorithm>

#include "models/campaigns/total_war/rules.hpp"
#include "models/kit/favourite.hpp"

namespace wargauge::total_war {
namespace {

// Whether origin and target may be one territory.
bool may_stay_within(const Config& rules, const Attack& attack) {
  if (rules.same_territory == SameTerritory::all) return true;
  return rules.same_territory == SameTerritory::challenge_only ? attack.is_challenge
                                                               : attack.type == Type::raid;
}

// Some policies take any attack of one type before any of the other.
bool insists_on_type(Policy policy, bool is_challenge) {
  return policy != Policy::capital_rush && policy != Policy::random &&
         !(policy == Policy::forfeit_farmer && is_challenge);
}

// It is a Battle that could start only from the attacker's capital.
bool risks_capital(const League& league, const Attack& attack) {
  const int capital = league.factions[attack.attacker].capital;
  if (attack.type != Type::battle || league.map.distance(capital, attack.target) > 1) return false;
  return (origins_of(league, attack) - Territories::only(capital)).empty();
}

std::int64_t appeal_of(const League& league, Policy policy, const Attack& attack) {
  const Board& board = league.published();
  const Faction& enemy = league.factions[attack.defender];
  const bool is_battle = attack.type == Type::battle;
  const int own = board.share(attack.attacker, attack.target);
  const int theirs = board.share(attack.defender, attack.target);
  if (policy == Policy::random) return 0;
  if (policy == Policy::raider) return ranked(-own, theirs);
  if (policy == Policy::capital_rush)
    return ranked(-league.map.distance(enemy.capital, attack.target), own, is_battle,
                  -board.share(attack.defender, enemy.capital));
  if (policy == Policy::forfeit_farmer && attack.is_challenge)
    return ranked(std::min(0, enemy.challenged - enemy.active), is_battle, theirs,
                  !risks_capital(league, attack));
  return ranked(theirs >= league.rules.least_prize, -theirs, !risks_capital(league, attack));
}

// Away from the capital if it can be. Then the target itself, where a defeat costs nothing more.
int choose_origin(const League& league, const Attack& attack, DiceStream& dice) {
  Favourite origin(dice());
  origins_of(league, attack).for_each([&](int territory) {
    origin.offer(territory,
                 ranked(territory != league.factions[attack.attacker].capital, territory == attack.target,
                        league.published().share(attack.attacker, territory)));
  });
  return origin.chosen().value_or(attack.target);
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
  const int capital = league.factions[attack.defender].capital;
  if (rules.capital_protected &&
      theirs.footholds > (board.share(attack.defender, capital) >= rules.other_territory_share ? 1 : 0))
    targets = targets - Territories::only(capital);
  return targets;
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

std::optional<Attack> choose_attack(const League& league, const Member& member, Factions defenders,
                                    bool is_challenge, DiceStream& dice) {
  Favourite best(dice());
  const bool raids_first = member.policy == Policy::raider;
  for (const Type type : {raids_first ? Type::raid : Type::battle, raids_first ? Type::battle : Type::raid}) {
    if (best.chosen() && insists_on_type(member.policy, is_challenge)) break;
    if (league.world.sizes(type, is_challenge).empty()) continue;
    for_each_of(defenders, [&](int defender) {
      Attack attack{type, is_challenge, member.side, defender};
      targets_of(league, attack).for_each([&](int target) {
        attack.target = target;
        best.offer((target * kMaxPlayers + defender) * 2 + static_cast<int>(type),
                   appeal_of(league, member.policy, attack));
      });
    });
  }
  const std::optional<int> option = best.chosen();
  if (!option) return std::nullopt;
  Attack attack{static_cast<Type>(*option % 2), is_challenge, member.side, *option / 2 % kMaxPlayers, 0,
                *option / 2 / kMaxPlayers};
  attack.origin = choose_origin(league, attack, dice);
  const std::vector<int>& sizes = league.world.sizes(attack.type, is_challenge);
  const bool takes_largest = is_challenge && member.policy == Policy::forfeit_farmer;
  attack.size = takes_largest ? sizes.back() : sizes[pick(dice, static_cast<int>(sizes.size()))];
  return attack;
}

}  // namespace wargauge::total_war
