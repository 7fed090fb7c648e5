// Who falls in a battle, and what that leaves behind.
#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

// The fielded entries stand in a ring, in random order, each as wide as its worth. An arc of `share` of the
// ring falls. So every model dies with that chance, the total is close to it, and units tend to die whole.
void spread_losses(War& war, const Combatant& side, double share, DiceStream& dice);

// Wear, its clearing, lasting losses and the winning run.
void take_toll(War& war, const Combatant& side);

}  // namespace wargauge::sand
