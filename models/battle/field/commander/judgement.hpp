// What the commander expects of one round of a fight: the AP that the enemy stands to lose, less its own.
#pragma once

#include "models/battle/field/factors.hpp"

namespace wargauge::field {

// In 36ths of the dice, times tenths of harm done.
using Gain = int;
constexpr Gain kOneAp = 360;

// One side of a fight.
struct Prospect {
  int factor = 0;
  Gain if_beaten = 0;  // what it loses, for each chance in 36
  Gain if_doubled = 0;
};

Gain expected_gain(const Prospect& own, const Prospect& enemy);

// In close combat with the enemy in front, with `more` threats than it has now.
Prospect prospect_of(const Battle& battle, const Stance& stance, const Element& enemy, bool charging,
                     Threats more = {});

// Of meeting the enemy in front of that stance, which turns to face.
Gain gain_from_charge(const Battle& battle, const Stance& stance);

// Of joining an attack on the walls, as one of `stormers`.
Gain gain_from_storming(Battle& battle, const Stance& stance, int stormers);

Gain gain_from_spell(const Battle& battle, const Element& magician, const Element& target);

// How bad a fight it will accept. This grows as the day wears on, so that a stand-off ends.
Gain daring(const Battle& battle);

}  // namespace wargauge::field
