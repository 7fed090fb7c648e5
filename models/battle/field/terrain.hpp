#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Scatters the battlefield's features at random, and builds the stronghold or town.
void lay_terrain(Battle& battle, const Battlefield& battlefield, DiceStream& dice);

// Its corner and size are as the defender counts them.
void build_walls(Battle& battle, int file, int row, int files, int rows);

// The house rule: woods and rough that touch an edge, water or a marsh are marsh as well.
void spread_marsh(Battle& battle);

}  // namespace wargauge::field
