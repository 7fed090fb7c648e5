// What the commander expects of one round of a fight: the AP that the enemy stands to lose, less its own.
#pragma once

#include "models/battle/field/factors.hpp"

namespace wargauge::field {

// In 36ths of the dice, times tenths of harm done.
using Gain = int;
constexpr Gain kOneAp = 360;

// What holding back is worth to a general, whose place is to command.
constexpr Gain kGeneralsCaution = kOneAp;

struct Footing {
  int threats = 0;
  bool is_trapped = false;  // it cannot recoil
};

// In a fight with the enemy in front of a stance, which turns to face. They hardly depend on who takes that
// stance.
struct Footings {
  Footing own;
  Footing enemy;
};

Footings footings_of(const Battle& battle, const Stance& stance);
Gain gain_from_fight(const Battle& battle, const Stance& stance, const Footings& footings, bool charging);

// Of joining an attack on the walls, as one of `stormers`.
Gain gain_from_storming(Battle& battle, const Stance& stance, int stormers);

Gain gain_from_spell(const Battle& battle, const Element& magician, const Element& target);

// The most that it stands to lose there, to any one enemy that could charge it next bound.
Gain peril_at(const Battle& battle, const Element& element, Square square);

// Whether the ground there would cost it a factor in a fight.
inline bool is_hampered(const Battle& battle, const Element& element, Square square) {
  return battle.has(square, kBadGoing) && !element.troop->likes_bad_going;
}

// It would be hampered there, within reach of an enemy who then has the better of it.
bool is_bad_halt(const Battle& battle, const Element& element, Square square);

// How bad a fight it will accept. This grows as the day wears on, so that a stand-off ends.
Gain daring(const Battle& battle);

}  // namespace wargauge::field
