#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

// The army crosses one border: it attacks, is intercepted, or marches in. Returns whether there was a battle.
bool move(War& war, Army& army, int destination);

}  // namespace wargauge::sand
