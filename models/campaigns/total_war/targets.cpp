// How a member chooses an attack: whom, where, of what kind, from where, and how large.
#include <algorithm>
#include <bit>

#include "models/campaigns/total_war/front.hpp"

namespace wargauge::total_war {
namespace {

// The policy by which the member ranks targets.
Policy ranking_of(const Member& member, bool is_challenge) {
  const bool is_plain =
      member.policy == Policy::refuser || (member.policy == Policy::forfeit_farmer && !is_challenge);
  return is_plain ? Policy::frontier : member.policy;
}

// The kind of attack of which the member takes any before one of the other kind.
std::optional<Type> favoured_type(const Member& member, bool is_challenge) {
  if (const std::optional<Type> type = habitual_type(*member.habits)) return type;
  if (member.policy == Policy::raider) return Type::raid;
  if (ranking_of(member, is_challenge) == Policy::frontier) return Type::battle;
  return std::nullopt;
}

std::int64_t appeal_of(const League& league, Policy ranking, int least_prize, const Attack& attack,
                       const Target& target) {
  if (ranking == Policy::frontier)
    return ranked(target.theirs >= least_prize, -target.theirs, !target.risks_capital);
  const Faction& enemy = league.factions[attack.defender];
  const bool is_battle = attack.type == Type::battle;
  if (ranking == Policy::raider) return ranked(-target.own, target.theirs);
  if (ranking == Policy::capital_rush)
    return ranked(-league.map.distance(enemy.capital, target.territory), target.own, is_battle,
                  -league.published().share(attack.defender, enemy.capital));
  if (ranking == Policy::forfeit_farmer)
    return ranked(std::min(0, enemy.challenged - league.active(attack.defender)), is_battle, target.theirs,
                  !target.risks_capital);
  return 0;
}

// It lacks an origin and a size.
std::optional<Attack> choose_target(const League& league, const Member& member, Factions defenders,
                                    Occasion occasion, std::uint32_t draw) {
  const bool is_challenge = occasion.is_challenge;
  const std::optional<Type> favoured = favoured_type(member, is_challenge);
  const bool raids_first = favoured == Type::raid;
  const Policy ranking = ranking_of(member, is_challenge);
  const int least_prize = member.habits->least_prize;
  Favourite best(draw);
  for (const Type type : {raids_first ? Type::raid : Type::battle, raids_first ? Type::battle : Type::raid}) {
    if (best.chosen() && favoured) break;
    const Front front(league, {type, is_challenge, member.side}, occasion);
    for_each_of(defenders, [&](int defender) {
      const Attack attack{type, is_challenge, member.side, defender};
      front.for_each_target(defender, [&](const Target& target) {
        if (!front.suits_occasion(target)) return;
        best.offer((target.territory * kMaxPlayers + defender) * 2 + static_cast<int>(type),
                   appeal_of(league, ranking, least_prize, attack, target));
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
  Favourite origin(dice());
  const int capital = league.home_of(attack.attacker);
  const auto origins = [&](int sector) { return origins_of(league, attack, sector); };
  if (all_hold(attack.target != capital, has(origins(sector_of(attack.target)), attack.target)))
    return attack.target;
  const int liking = habits.starts_from == Origin::strongest ? 1 : -1;
  const auto shares = league.published().shares(attack.attacker);
  league.world.for_each_in(origins, [&](int territory) {
    origin.offer(territory, ranked(territory != capital, liking * shares[territory]));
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
  if (!attack) return attack;
  attack->origin = choose_origin(league, *member.habits, *attack, dice);
  attack->size = choose_size(league, member, *attack, dice);
  return attack;
}

}  // namespace wargauge::total_war
