// What a move costs in PIPs, and how far it goes.
#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Where lurkers may be.
inline Ground haunt_of(const Troop& troop) {
  return troop.special == Special::water_lurker ? kMarsh | kRiver | kWater : kBadGoing;
}

// Whether the ground would bear it, whoever is there now.
inline bool can_stand(const Battle& battle, const Troop& troop, Square square) {
  if (troop.lurks()) return battle.has(square, haunt_of(troop));
  return !battle.has(
      square, troop.bad_move == 0 && !battle.has(square, kRoad) ? kWater | kBadGoing | kRiver : kWater);
}

// No wood or walls lie between, nor a hill unless either end is on one.
bool in_sight(const Battle& battle, Square from, Square to);

// A group is within its general's reach if any of it is. Free sneakers are exempt only among themselves.
int move_cost(const Battle& battle, std::span<const Element* const> group);
inline int move_cost(const Battle& battle, const Element& element) {
  const Element* alone = &element;
  return move_cost(battle, {&alone, 1});
}

// Far enough from every known enemy for a grand tactical move.
bool is_far_from_enemy(const Battle& battle, Side side, Square square);

// It has not yet moved, or may do so again as a grand tactical move.
inline bool may_move(const Battle& battle, const Element& element) {
  return element.is_fielded() && (!element.moved || element.marching) && !battle.is_engaged(element);
}

// One element's move, step by step. It minds the ground and the distance, and leaves other elements to its
// user.
class March {
 public:
  March(const Battle& battle, const Element& element)
      : battle_(battle),
        element_(element),
        at_(element.square),
        crossed_(battle.ground[at_]),
        on_road_(battle.has(at_, kRoad)) {}

  // Takes the step, which may be diagonal, if it can.
  bool step(Square to, int length) {
    const Troop& troop = *element_.troop;
    const bool on_road = on_road_ && battle_.has(to, kRoad) && file_of(to) == file_of(at_);
    const Ground crossed = crossed_ | battle_.ground[to];
    int allowance = (crossed & (kBadGoing | kRiver)) != 0 ? troop.bad_move : troop.move;
    if (on_road)
      allowance = std::max(
          allowance, element_.is(Special::artillery) ? battle_.numbers.artillery_road : battle_.numbers.road);
    if (spent_ + length > allowance || (!element_.flies() && !can_stand(battle_, troop, to))) return false;
    if (element_.moved && !is_far_from_enemy(battle_, element_.side, to)) return false;
    at_ = to;
    spent_ += length;
    crossed_ = crossed;
    on_road_ = on_road;
    return true;
  }

  Square at() const { return at_; }

 private:
  const Battle& battle_;
  const Element& element_;
  Square at_;
  int spent_ = 0;
  Ground crossed_;
  bool on_road_;
};

// Whether it can end this bound's move on that free square. Aerials and sneakers pass through other elements.
bool can_reach(const Battle& battle, const Element& element, Square square);

// The square lies against an enemy, or against walls that the enemy holds.
bool touches_enemy(const Battle& battle, Side side, Square square);

// Where a move towards `goal` ends, if it touches no enemy and stops once within `stand_off` paces.
Square approach(const Battle& battle, const Element& element, Square goal, int stand_off);

// Makes a move that has been found possible, and pays `cost`. The rest of a group follow for nothing.
void make_move(Battle& battle, Element& element, Square to, Direction facing, int cost);

}  // namespace wargauge::field
