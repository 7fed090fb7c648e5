#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// An element that is contacted, and has no enemy front to front, turns to face.
void turn_to_face(Battle& battle);

// Every pair that is front to front fights once, and so do the walls.
void fight_close_combats(Battle& battle);

}  // namespace wargauge::field
