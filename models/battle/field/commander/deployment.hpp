#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// One line, 600 paces from its edge, on the clearest ground near the centre: foot in the middle, and mounted
// on the wings. Behind it go second ranks, aerials, magicians, most generals, and any for whom there is no
// room. A town gets the cheapest foot as its garrison.
void deploy(Battle& battle, Side side, DiceStream& dice);

}  // namespace wargauge::field
