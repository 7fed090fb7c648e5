#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// One line, 600 paces from its edge, on the clearest ground near the centre: the general in the middle, then
// foot, then mounted. Behind it go second ranks, aerials, magicians, and any for whom there is no room. A
// town gets the cheapest foot as its garrison.
void deploy(Battle& battle, Side side, DiceStream& dice);

}  // namespace wargauge::field
