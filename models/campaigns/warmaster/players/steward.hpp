#pragma once

#include "models/campaigns/warmaster/players/doctrine.hpp"
#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// Spends a side's Talents: on the train and horses, any walls and raiders that come first, troops, and then
// walls.
void spend_talents(War& war, int side, const Doctrine& doctrine);

}  // namespace wargauge::warmaster
