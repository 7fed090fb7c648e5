// Elements that come on to the board: gods, dragons, the ensorcelled, hordes and lurkers.
#pragma once

#include <optional>

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// The PIPs to bring it on, or none if it cannot come. A general does not return among the hordes.
std::optional<int> arrival_cost(const Battle& battle, const Element& element);

// The free square that would bear it nearest to that file and row, as its side counts them, and no further
// forward. None if they are all taken.
std::optional<Square> room_for(const Battle& battle, const Element& element, int file, int row);

// A god appears in its own half. The others come on at their edge: hordes, beside their walls if those are on
// it. Not for lurkers.
std::optional<Square> arrival_square(const Battle& battle, const Element& element);

// As a bound begins, so that water lurkers can tell who has just come beside a river, sea or lake.
void note_who_is_by_water(Battle& battle);

// Whether a lurker may appear on this free square, against the enemy beside it.
bool can_ambush(const Battle& battle, const Element& lurker, Square square, const Element& victim);

// Pays for it. Arriving is its move for the bound.
void bring_on(Battle& battle, Element& element, Square square, Direction facing);

// A god leaves for good when its side rolls 1 for PIPs.
void lose_gods(Battle& battle);

}  // namespace wargauge::field
