// What each side adds to its die. The commander weighs a fight by the same sums that settle it.
#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Enemies about an element's flanks and rear.
struct Threats {
  int count = 0;
  bool pinned = false;  // one has its front against it, so it cannot recoil
};

// An element where it stands, or where it might.
struct Stance {
  const Element& element;
  Square square;
  Direction facing;
};

inline Stance stance_of(const Element& element) { return {element, element.square, element.facing}; }

// An enemy overlaps from alongside; or from the front corner, unless a friend is keeping it busy.
inline Threats threats_to(const Battle& battle, const Stance& stance) {
  const Side side = stance.element.side;
  Threats threats;
  for (const Direction flank : {right_of(stance.facing), -right_of(stance.facing)}) {
    const Square beside = stance.square + flank;
    if (battle.holds(beside, enemy_of(side))) {
      ++threats.count;
      threats.pinned |= battle.at(beside).facing == -flank;
    } else if (!battle.holds(beside, side) && battle.occupants[beside] != kEdge &&
               battle.is_faced(beside, stance.facing, side)) {
      ++threats.count;
    }
  }
  if (battle.is_faced(stance.square, -stance.facing, side)) threats = {threats.count + 1, true};
  return threats;
}

inline bool has_second_rank(const Battle& battle, const Stance& stance) {
  const Square behind = stance.square - stance.facing;
  return stance.element.troop->second_rank && battle.holds(behind, stance.element.side) &&
         battle.at(behind).troop == stance.element.troop && battle.at(behind).facing == stance.facing;
}

inline int basic_factor(const Battle& battle, const Element& element, const Element& enemy) {
  return element.troop->factor_against(*enemy.troop) + (element.is_general ? battle.numbers.general : 0);
}

// In close combat with the enemy in front, apart from threats.
inline int close_factor(const Battle& battle, const Stance& stance, const Element& enemy) {
  const Numbers& numbers = battle.numbers;
  const Troop& troop = *stance.element.troop;
  const Ground own = battle.ground[stance.square];
  const Ground ahead = battle.ground[stance.square + stance.facing];
  int factor = basic_factor(battle, stance.element, enemy);
  if (has_second_rank(battle, stance)) factor += numbers.second_rank;
  if ((own | ahead) == 0) return factor;
  const bool uphill = (own & ~ahead & kHill) != 0 && (ahead & kWalls) == 0;
  if (uphill || (ahead & ~own & kRiver) != 0) factor += numbers.uphill_or_bank;
  if (!troop.likes_bad_going && ((troop.arm == Arm::mounted ? own | ahead : own) & kBadGoing) != 0)
    factor += numbers.bad_going;
  return factor;
}

// For a garrison or the denizens, in close combat or shot at. A stronghold's own factor is all that it has.
inline int walls_bonus(const Battle& battle, const Element& holder) {
  if (holder.state != State::within_walls || !battle.rules.house.built_up_area) return 0;
  if (holder.troop->arm == Arm::mounted) return battle.numbers.mounted_at_walls;
  return battle.walls.being_sacked ? 0 : battle.numbers.foot_behind_walls;
}

// Of an element that attacks the walls, apart from threats.
inline int storming_factor(const Battle& battle, const Stance& stance, const Element& holder) {
  const bool balks = battle.rules.house.built_up_area && stance.element.troop->arm == Arm::mounted &&
                     !stance.element.is(Special::behemoth);
  return close_factor(battle, stance, holder) + (balks ? battle.numbers.mounted_at_walls : 0);
}

// Only a second and a third count, at a distance or against the walls.
inline int helpers_among(int attackers) { return std::clamp(attackers - 1, 0, 2); }

// Of whoever holds the walls, against the foremost of `stormers`.
inline int holding_factor(const Battle& battle, const Element& holder, const Stance& foremost, int stormers) {
  return basic_factor(battle, holder, foremost.element) + walls_bonus(battle, holder) +
         (battle.has(foremost.square, kRiver) ? battle.numbers.uphill_or_bank : 0) +
         helpers_among(stormers) * battle.numbers.overlap;
}

// At a distance, while `shooters` enemies shoot or cast at it.
inline int distant_factor(const Battle& battle, const Element& element, const Element& enemy, int shooters) {
  const int cover =
      battle.has(element.square, kWoods) ? battle.numbers.shot_in_woods : walls_bonus(battle, element);
  return basic_factor(battle, element, enemy) + (shooters > 0 ? cover : 0) +
         helpers_among(shooters) * battle.numbers.further_shooter;
}

// A sneaker's win harms only generals, places and sneakers.
inline bool can_harm(const Element& victor, const Element& loser) {
  return !victor.is(Special::sneaker) || loser.is_general || loser.troop->arm == Arm::place ||
         loser.is(Special::sneaker);
}

// What befalls an element that scores less, but more than half. A garrison only recoils what it would
// destroy.
inline Fate fate_when_beaten(const Element& loser, const Element& victor, int circumstances) {
  const Fate fate = loser.troop->when_beaten[victor.troop->number][circumstances];
  const bool by_garrison = victor.state == State::within_walls && victor.troop->arm != Arm::place;
  return by_garrison && fate == Fate::destroyed ? Fate::recoils : fate;
}

}  // namespace wargauge::field
