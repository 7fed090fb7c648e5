// Marches, attacks, interceptions and withdrawals.
#include <cassert>

#include "models/campaigns/blood_in_the_sand/rules.hpp"

namespace wargauge::sand {
namespace {

void capture(War& war, const Army& army) {
  if (war.territories[army.territory].owner == army.faction) return;
  war.give(army.territory, army.faction);
  war.tell(Deed::captured, army, army.territory);
}

void advance(War& war, Army& army, int destination) {
  war.place(army, destination);
  war.tell(Deed::moved, army, destination);
  capture(war, army);
}

std::optional<int> way_back(const War& war, int faction, int from, int attacker_origin, DiceStream& dice) {
  Favourite way(dice());
  for (const int next : war.map.borders(from)) {
    const bool is_open =
        all_hold(!war.holds_enemy(next, faction), war.rules.retreat_into_origin || next != attacker_origin);
    offer_if(is_open, way, next,
             ranked(war.territories[next].owner == faction, appeal_of_refuge(war, faction, next)));
  }
  return way.chosen();
}

std::optional<int> rallying_point(const War& war, int faction, int from, DiceStream& dice) {
  Favourite nearest(dice());
  for (int land = 0; land < war.map.size(); ++land) {
    if (war.territories[land].owner == faction && !war.holds_enemy(land, faction))
      nearest.offer(land, -war.map.distance(from, land));
  }
  return nearest.chosen();
}

// All of the faction's armies there go together. The winner has already moved in.
void withdraw(War& war, int faction, int from, int attacker_origin) {
  DiceStream dice = war.dice(Purpose::withdrawal);
  Deed deed = Deed::withdrew;
  std::optional<int> refuge = way_back(war, faction, from, attacker_origin, dice);
  if (!refuge && war.rules.trapped == Trapped::regroup) {
    refuge = rallying_point(war, faction, from, dice);
    deed = Deed::regrouped;
  }
  for (Army& army : war.factions[faction].armies) {
    if (army.territory != from) continue;
    war.place(army, refuge.value_or(kNowhere));
    war.tell(refuge ? deed : Deed::destroyed, army, refuge.value_or(from));
    if (refuge && war.rules.retreat_captures) capture(war, army);
  }
}

void attack(War& war, Army& army, int destination) {
  Army& defender = war.defender_of(destination);
  war.tell(Deed::attacked, army, destination);
  if (fight(war, army, defender, destination, false) != Result::won) return;
  const int origin = army.territory;
  advance(war, army, destination);
  withdraw(war, defender.faction, destination, origin);
}

// The strongest of those who can and will.
Army* find_interceptor(War& war, const Army& mover, int destination) {
  const Config& rules = war.rules;
  std::optional<Favourite> strongest;  // most moves need no draw
  for_each_bit(may_intercept(war, mover.faction, destination), [&](int number) {
    for (const Army& army : war.factions[number].armies) {
      if (!army.is_alive() || war.map.distance(destination, army.territory) > rules.interception_range ||
          !will_intercept(war, army, mover, destination))
        continue;
      if (!strongest) strongest.emplace(war.dice(Purpose::interception)());
      strongest->offer(number * rules.armies + army.number - 1, army.pool.strength());
    }
  });
  const std::optional<int> chosen = strongest ? strongest->chosen() : std::nullopt;
  return chosen ? &war.factions[*chosen / rules.armies].armies[*chosen % rules.armies] : nullptr;
}

void intercept(War& war, Army& interceptor, Army& mover, int destination) {
  if (++war.factions[interceptor.faction].interceptions == war.rules.interceptions_per_round)
    war.watchful &= ~bit_of(interceptor.faction);
  war.tell(Deed::set_out, mover, destination);
  war.tell(Deed::intercepted, interceptor, destination);
  const Result result = fight(war, mover, interceptor, destination, true);
  if (result == Result::won) advance(war, mover, destination);
  if (result == Result::lost && war.rules.interceptor_advances &&
      !war.holds_enemy(destination, interceptor.faction))
    advance(war, interceptor, destination);
}

}  // namespace

Factions may_intercept(const War& war, int faction, int destination) {
  const Territory& land = war.territories[destination];
  const bool is_open =
      any_holds(war.rules.intercept_any_destination, all_hold(land.garrison == 0, land.owner != faction));
  if (!war.rules.interception || !is_open) return 0;
  Factions near = 0;
  for (const int territory : war.world.within_range(destination)) near |= war.territories[territory].garrison;
  return near & war.watchful & ~bit_of(faction);
}

bool move(War& war, Army& army, int destination) {
  assert(war.map.distance(army.territory, destination) == 1 &&
         (war.territories[destination].garrison & war.spared()) == 0);
  if (war.holds_enemy(destination, army.faction)) {
    attack(war, army, destination);
    return true;
  }
  if (Army* interceptor = find_interceptor(war, army, destination)) {
    intercept(war, *interceptor, army, destination);
    return true;
  }
  advance(war, army, destination);
  return false;
}

}  // namespace wargauge::sand
