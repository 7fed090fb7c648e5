#include "models/battle/field/rules.hpp"

#include "models/battle/field/movement.hpp"

namespace wargauge::field {

std::optional<int> arrival_cost(const Battle& battle, const Element& element) {
  const Numbers& numbers = battle.numbers;
  if (element.is_present()) return std::nullopt;
  if (element.state == State::ensorcelled) return numbers.summon;
  if (element.troop->lurks() && element.state != State::destroyed && element.ambushes < numbers.ambushes)
    return numbers.ambush + element.ambushes * numbers.ambush_rises_by;
  if (element.troop->is_summoned() && element.state == State::waiting) return numbers.summon;
  if (element.is(Special::horde) && !element.is_general) return numbers.horde;
  return std::nullopt;
}

std::optional<Square> room_for(const Battle& battle, const Element& element, int file, int row) {
  for (; row >= 0; --row) {
    for (int turn = 0; turn < 2 * kFiles; ++turn) {
      const int tried = file + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2);
      if (tried < 0 || tried >= kFiles) continue;
      const Square square = square_from(battle.forward(element.side), tried, row);
      if (battle.is_free(square) && can_stand(battle, *element.troop, square)) return square;
    }
  }
  return std::nullopt;
}

std::optional<Square> arrival_square(const Battle& battle, const Element& element) {
  constexpr int kGodsRow = 8;
  const Direction forward = battle.forward(element.side);
  const Square walls = battle.walls.area.nearest(square_from(forward, kFiles / 2, 0));
  const bool by_walls = element.is(Special::horde) && battle.walls.owner() == element.side &&
                        battle.occupants[walls - forward] == kEdge;
  return room_for(battle, element, file_from(forward, by_walls ? walls : battle.general(element.side).square),
                  element.is(Special::god) ? kGodsRow : 0);
}

void note_who_is_by_water(Battle& battle) {
  for (Element& element : battle.army(battle.mover)) {
    const auto is_wet = [&](Direction aside) { return battle.has(element.square + aside, kRiver | kWater); };
    element.was_by_water =
        element.is_fielded() && std::ranges::any_of(std::array{0, kNorth, kEast, -kNorth, -kEast}, is_wet);
  }
}

bool can_ambush(const Battle& battle, const Element& lurker, Square square, const Element& victim) {
  const Ground haunt = haunt_of(*lurker.troop);
  if (!battle.has(square, haunt)) return false;
  if (battle.has(victim.square, haunt)) return true;
  return lurker.is(Special::water_lurker) && battle.rules.house.water_lurkers && victim.moved &&
         !victim.was_by_water && battle.has(square, kRiver | kWater);
}

void bring_on(Battle& battle, Element& element, Square square, Direction facing) {
  const int cost = arrival_cost(battle, element).value();
  battle.pips -= cost;
  battle.put(element, square, facing);
  element.moved = true;
  element.marching = battle.rules.house.grand_tactical && is_far_from_enemy(battle, element.side, square);
  element.ones_cast = 0;
  if (element.troop->lurks()) ++element.ambushes;
  battle.tell({Happening::arrives, &element, nullptr, square, cost});
}

void lose_gods(Battle& battle) {
  for (Element& element : battle.army(battle.mover)) {
    if (!element.is(Special::god) || !element.is_fielded()) continue;
    battle.remove(element, State::left);
    battle.tell({.what = Happening::suffers, .who = &element, .from = element.square, .fate = Fate::leaves});
  }
}

}  // namespace wargauge::field
