// What a combat does to its loser.
#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

enum class Margin { doubled, beaten, tied, beats, doubles };

// Of the first total against the second. Half the enemy's or less is doubled.
constexpr Margin margin_of(int own, int enemy) {
  if (own == enemy) return Margin::tied;
  if (own < enemy) return 2 * own <= enemy ? Margin::doubled : Margin::beaten;
  return 2 * enemy <= own ? Margin::doubles : Margin::beats;
}

// Whether a step back is possible, pushing any friends that face the same way. It minds no threats.
bool has_room_to_recoil(const Battle& battle, const Element& element, Square square, Direction facing);

// Brings about the result, with any pursuit, sack or surrender.
void defeat(Battle& battle, Element& loser, Element& victor, bool doubled, bool in_contact);

}  // namespace wargauge::field
