// Shooting and spells. Nobody shoots or casts into or out of close combat.
#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// The nearest enemy in range, straight ahead or one base to either side, with nothing in the way. A garrison
// shoots all round. Null if there is none.
Element* target_of(Battle& battle, const Element& shooter);

// A spell goes in any direction, over other elements.
bool can_bespell(const Battle& battle, const Element& magician, const Element& target);

// Pays for it. It is the magician's move, and takes effect with the shooting.
void cast_spell(Battle& battle, Element& magician, Element& target);

// Both sides' shooters, the mover's artillery that stood still, and the spells that were cast.
void shoot(Battle& battle);

}  // namespace wargauge::field
