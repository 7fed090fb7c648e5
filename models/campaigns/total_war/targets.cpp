// How a member chooses an attack: whom, where, of what kind, from where, and how large.
#include <algorithm>
#include <bit>

#include "models/campaigns/total_war/players.hpp"
#include "models/campaigns/total_war/rules.hpp"
#include "models/kit/favourite.hpp"

namespace wargauge::total_war {
namespace {

// The kind of attack of which the member takes any before one of the other kind.
std::optional<Type> favoured_type(const Member& member, bool is_challenge) {
  if (const std::optional<Type> type = habitual_type(*member.habits)) return type;
  if (member.policy == Policy::raider) return Type::raid;
  if (member.policy == Policy::frontier || member.policy == Policy::refuser ||
      (member.policy == Policy::forfeit_farmer && !is_challenge))
    return Type::battle;
  return std::nullopt;
}

std::int64_t appeal_of(const League& league, const Member& member, const Attack& attack) {
  const Board& board = league.published();
  const Faction& enemy = league.factions[attack.defender];
  const bool is_battle = attack.type == Type::battle;
  const int own = board.share(attack.attacker, attack.target);
  const int theirs = board.share(attack.defender, attack.target);
  if (member.policy == Policy::random) return 0;
  if (member.policy == Policy::raider) return ranked(-own, theirs);
  if (member.policy == Policy::capital_rush)
    return ranked(-league.map.distance(enemy.capital, attack.target), own, is_battle,
                  -board.share(attack.defender, enemy.capital));
  if (member.policy == Policy::forfeit_farmer && attack.is_challenge)
    return ranked(std::min(0, enemy.challenged - enemy.active), is_battle, theirs,
                  !risks_capital(league, attack));
  return ranked(theirs >= member.habits->least_prize, -theirs, !risks_capital(league, attack));
}

// It lacks an origin and a size.
std::optional<Attack> choose_target(const League& league, const Member& member, Factions defenders,
                                    Occasion occasion, std::uint32_t draw) {
  const bool is_challenge = occasion.is_challenge;
  const std::optional<Type> favoured = favoured_type(member, is_challenge);
  const bool raids_first = favoured == Type::raid;
  Favourite best(draw);
  for (const Type type : {raids_first ? Type::raid : Type::battle, raids_first ? Type::battle : Type::raid}) {
    if (best.chosen() && favoured) break;
    const int stake = league.world.top_stake(type, is_challenge);
    for_each_of(defenders, [&](int defender) {
      Attack attack{type, is_challenge, member.side, defender};
      open_targets(league, attack, occasion).for_each([&](int target) {
        attack.target = target;
        if (occasion.must_be_even && wager_on(league, attack, stake).risk < stake) return;
        best.offer((target * kMaxPlayers + defender) * 2 + static_cast<int>(type),
                   appeal_of(league, member, attack));
      });
    });
  }
  const std::optional<int> option = best.chosen();
  if (!option) return std::nullopt;
  return Attack{static_cast<Type>(*option % 2), is_challenge, member.side, *option / 2 % kMaxPlayers, 0,
                *option / 2 / kMaxPlayers};
}

int choose_victim(const League& league, const Member& member, Factions defenders, std::uint32_t draw) {
  if (std::has_single_bit(defenders.to_ullong())) return std::countr_zero(defenders.to_ullong());
  const bool picks_on = member.habits->picks_on != Victim::anyone;
  Favourite victim(draw);
  for_each_of(defenders, [&](int faction) {
    victim.offer(faction, picks_on ? appeal_as_victim(league, *member.habits, faction)
                                   : shrewd_appeal_of(league, member.side, faction));
  });
  return victim.chosen().value_or(0);
}

// Some members weigh all their enemies' land together. Others take one enemy at a time, the best first.
std::optional<Attack> choose_enemy_and_target(const League& league, const Member& member, Factions defenders,
                                              Occasion occasion, std::uint32_t draw) {
  const bool is_shrewd = member.policy == Policy::shrewd;
  if (!is_shrewd && member.habits->picks_on == Victim::anyone)
    return choose_target(league, member, defenders, occasion, draw);
  while (defenders.any()) {
    const int victim = choose_victim(league, member, defenders, draw);
    const std::optional<Attack> attack =
        is_shrewd ? shrewd_attack(league, member, victim, occasion, draw)
                  : choose_target(league, member, Factions().set(victim), occasion, draw);
    if (attack) return attack;
    defenders.reset(victim);
  }
  return std::nullopt;
}

// Away from the capital if it can be. Then the target itself, where a defeat costs nothing more.
int choose_origin(const League& league, const Habits& habits, const Attack& attack, DiceStream& dice) {
  const int liking = habits.starts_from == Origin::strongest ? 1 : -1;
  Favourite origin(dice());
  origins_of(league, attack).for_each([&](int territory) {
    origin.offer(territory,
                 ranked(territory != league.factions[attack.attacker].capital, territory == attack.target,
                        liking * league.published().share(attack.attacker, territory)));
  });
  return origin.chosen().value_or(attack.target);
}

int choose_size(const League& league, const Member& member, const Attack& attack, DiceStream& dice) {
  const std::vector<int>& sizes = league.world.sizes(attack.type, attack.is_challenge);
  const Size size = attack.is_challenge ? member.habits->challenge_size : member.habits->casual_size;
  if (size == Size::smallest) return sizes.front();
  if (size == Size::largest || (attack.is_challenge && member.policy == Policy::forfeit_farmer))
    return sizes.back();
  return sizes[pick(dice, static_cast<int>(sizes.size()))];
}

}  // namespace

bool risks_capital(const League& league, const Attack& attack) {
  const int capital = league.factions[attack.attacker].capital;
  if (attack.type != Type::battle || league.map.distance(capital, attack.target) > 1) return false;
  return (origins_of(league, attack) - Territories::only(capital)).empty();
}

Territories open_targets(const League& league, const Attack& attack, Occasion occasion) {
  if (league.world.sizes(attack.type, attack.is_challenge).empty()) return {};
  Territories targets = targets_of(league, attack);
  if (occasion.spares_capital)
    targets = targets - Territories::only(league.factions[attack.defender].capital);
  if (occasion.must_be_even && !overflows(league.rules, attack.type))
    targets = targets & league.published().realm(attack.attacker).land;
  return targets;
}

std::optional<Type> habitual_type(const Habits& habits) {
  if (habits.kind == Kind::by_target) return std::nullopt;
  return habits.kind == Kind::raid ? Type::raid : Type::battle;
}

int appeal_as_victim(const League& league, const Habits& habits, int faction) {
  if (habits.picks_on == Victim::anyone) return 0;
  return (habits.picks_on == Victim::leader ? 1 : -1) * league.published().total(faction);
}

std::optional<Attack> choose_attack(const League& league, const Member& member, Factions defenders,
                                    Occasion occasion, DiceStream& dice) {
  const std::uint32_t draw = dice();
  if (member.habits->attacks == Attacks::never) return std::nullopt;
  std::optional<Attack> attack = choose_enemy_and_target(league, member, defenders, occasion, draw);
  if (!attack) return std::nullopt;
  attack->origin = choose_origin(league, *member.habits, *attack, dice);
  attack->size = choose_size(league, member, *attack, dice);
  return attack;
}

}  // namespace wargauge::total_war
