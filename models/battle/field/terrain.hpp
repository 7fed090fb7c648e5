#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Scatters the battlefield's features at random, and builds the stronghold or town.
void lay_terrain(Battle& battle, const Battlefield& battlefield, DiceStream& dice);

// Its corner and size are as the defender counts them.
void build_walls(Battle& battle, int file, int row, int files, int rows);

}  // namespace wargauge::field
