#include "models/battle/field/commander/commander.hpp"

#include <limits>

#include "models/battle/field/commander/judgement.hpp"
#include "models/battle/field/movement.hpp"
#include "models/battle/field/rules.hpp"

namespace wargauge::field {
namespace {

constexpr int kNowhere = std::numeric_limits<int>::max();

void bring_on_if_able(Battle& battle, Element& element) {
  if (arrival_cost(battle, element).value_or(kNowhere) > battle.pips) return;
  if (const std::optional<Square> square = arrival_square(battle, element))
    bring_on(battle, element, *square, battle.forward(element.side));
}

void summon(Battle& battle) {
  for (Element& element : battle.army(battle.mover)) {
    if (element.state == State::ensorcelled) bring_on_if_able(battle, element);
  }
  for (Element& element : battle.army(battle.mover)) {
    if (element.state == State::waiting && element.troop->is_summoned()) bring_on_if_able(battle, element);
  }
}

void bring_back_hordes(Battle& battle) {
  for (Element& element : battle.army(battle.mover)) {
    if (!element.is_present() && element.is(Special::horde)) bring_on_if_able(battle, element);
  }
}

// Between the walls and the nearest of a side's elements.
int gap_to_walls(const Battle& battle, Side side) {
  int least = kNowhere;
  for (const Element& element : battle.army(side)) {
    if (element.is_fielded())
      least = std::min(least, gap(element.square, battle.walls.area.nearest(element.square)));
  }
  return least;
}

// A garrison stays while the town could revolt or the enemy is near. Otherwise it is wanted in the field.
void mind_the_town(Battle& battle) {
  constexpr int kNear = 600;
  constexpr int kBoundsToWait = 8;
  Walls& walls = battle.walls;
  if (!battle.rules.house.built_up_area || walls.owner() != battle.mover || walls.being_sacked) return;
  const bool is_needed =
      first_owner(battle) != battle.mover || gap_to_walls(battle, enemy_of(battle.mover)) <= kNear;
  for (Element& element : battle.army(battle.mover)) {
    if (is_needed && element.troop->arm == Arm::foot && !element.is_general && !element.moved &&
        can_garrison(battle, element) && may_move(battle, element) &&
        paces(element.square, walls.area.nearest(element.square)) <=
            std::min(element.troop->move, element.troop->bad_move) &&
        move_cost(battle, element) <= battle.pips)
      garrison(battle, element, move_cost(battle, element));
  }
  if (is_needed || walls.garrison == nullptr || battle.bound <= kBoundsToWait) return;
  const Direction forward = battle.forward(battle.mover);
  const Square gate = walls.area.nearest(square_from(forward, kFiles / 2, kRows - 1)) + forward;
  const int cost = move_cost(battle, *walls.garrison);
  if (cost <= battle.pips && battle.is_free(gate) && can_stand(battle, *walls.garrison->troop, gate))
    march_out(battle, gate, forward, cost);
}

// The nearest enemy that it can harm; or the walls, if there is none or they must be won back.
Square goal_of(const Battle& battle, const Element& element) {
  Square goal = battle.walls.area.nearest(element.square);
  const bool are_hostile = battle.walls.owner() != element.side;
  if (are_hostile && element.side == kDefender) return goal;
  int least = kNowhere;
  for (const Element& enemy : battle.army(enemy_of(element.side))) {
    if (!enemy.is_fielded() || paces(element.square, enemy.square) >= least || !can_harm(element, enemy))
      continue;
    least = paces(element.square, enemy.square);
    goal = enemy.square;
  }
  return goal;
}

// How near it need be to strike next bound, or to command.
int stand_off_for(const Element& element) {
  constexpr int kGeneralsDistance = 400;
  const Troop& troop = *element.troop;
  if (element.is_general && troop.range == 0 && !element.flies()) return kGeneralsDistance;
  return troop.range > 0 ? troop.range - kRowDepth / 2 : element.flies() ? troop.move / 2 : kRowDepth;
}

// Of the squares close by that it can reach and that are no bad halt, the nearest to the goal; or else its
// own.
Square way_round(const Battle& battle, const Element& element, Square goal) {
  constexpr int kFilesAside = 2;
  constexpr int kRowsAhead = 3;
  const int ahead = sign(battle.forward(element.side));
  Square best = element.square;
  int least = is_bad_halt(battle, element, best) ? kNowhere : paces(best, goal);
  for (int up = -kRowsAhead; up <= kRowsAhead; ++up) {
    for (int across = -kFilesAside; across <= kFilesAside; ++across) {
      const int file = file_of(element.square) + across * ahead;
      const int row = row_of(element.square) + up * ahead;
      if (file < 0 || file >= kFiles || row < 0 || row >= kRows) continue;
      const Square square = square_at(file, row);
      if (!battle.is_free(square) || paces(square, goal) >= least ||
          touches_enemy(battle, element.side, square) || !can_reach(battle, element, square) ||
          is_bad_halt(battle, element, square))
        continue;
      best = square;
      least = paces(square, goal);
    }
  }
  return best;
}

void leave_bad_going(Battle& battle) {
  for (Element& element : battle.army(battle.mover)) {
    if (battle.pips == 0) break;
    if (!element.is_fielded() || !is_bad_halt(battle, element, element.square) || !may_move(battle, element))
      continue;
    const Square goal = goal_of(battle, element);
    const Square to = way_round(battle, element, goal);
    if (const int cost = move_cost(battle, element); to != element.square && cost <= battle.pips)
      make_move(battle, element, to, towards(to, goal), cost);
  }
}

// Where a move towards the goal ends. It does not go alone into the reach of an enemy who far outmatches it.
Square halt_for(const Battle& battle, const Element& element, Square goal, int stand_off) {
  constexpr Gain kRash = kOneAp / 4;
  Square to = approach(battle, element, goal, stand_off);
  if (is_bad_halt(battle, element, to)) to = way_round(battle, element, goal);
  if (to == element.square) return to;
  const Gain peril = peril_at(battle, element, to);
  const bool is_rash = peril > kRash + daring(battle) && peril > peril_at(battle, element, element.square);
  return is_rash ? element.square : to;
}

// While the enemy is far off, it waits for the rest of its line rather than go ahead alone.
bool keeps_its_place(const Battle& battle, const Element& element, Square goal) {
  constexpr int kFarOff = 600;
  const Direction forward = battle.forward(element.side);
  const auto is_waiting = [&](Square square) {
    return battle.holds(square, element.side) && battle.at(square).facing == forward &&
           !battle.at(square).moved;
  };
  return element.facing == forward && !element.flies() && gap(element.square, goal) > kFarOff &&
         (is_waiting(element.square + kEast) || is_waiting(element.square - kEast));
}

// False if none moved.
bool bring_up_stragglers(Battle& battle) {
  const int pips = battle.pips;
  for (Element& element : battle.army(battle.mover)) {
    if (battle.pips == 0) break;
    if (!may_move(battle, element) || element.troop->lurks()) continue;
    const bool shoots = element.troop->range > 0 && !element.is(Special::magician);
    if (shoots && target_of(battle, element) != nullptr) continue;
    const Square goal = goal_of(battle, element);
    if (keeps_its_place(battle, element, goal)) continue;
    const Square to = halt_for(battle, element, goal, shoots ? kRowDepth : stand_off_for(element));
    const Direction facing = towards(to, goal);
    const bool turns = shoots && facing != element.facing && battle.is_free(to + facing) && !element.moved;
    if (to == element.square && !turns) continue;
    if (const int cost = move_cost(battle, element); cost <= battle.pips)
      make_move(battle, element, to, facing, cost);
  }
  return battle.pips < pips;
}

}  // namespace

void command(Battle& battle) {
  if (can_revolt(battle)) revolt(battle);
  if (battle.pips >= battle.numbers.summon) summon(battle);
  if (battle.pips > 0) charge_with_lines(battle);
  if (battle.pips > 0) attack_singly(battle);
  const bool repeats = battle.rules.house.grand_tactical;
  while (battle.pips > 0 && advance_lines(battle) && repeats) {
  }
  if (battle.pips > 0) leave_bad_going(battle);
  if (battle.pips > 0) bring_back_hordes(battle);
  if (battle.pips > 0) mind_the_town(battle);
  while (battle.pips > 0 && bring_up_stragglers(battle) && repeats) {
  }
}

}  // namespace wargauge::field
