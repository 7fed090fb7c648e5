#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Spends PIPs on what single elements can do this bound, the best for its cost first: a charge, an attack on
// a flank, an overlap, an ambush, a spell, or an assault on the walls.
void attack_singly(Battle& battle);

}  // namespace wargauge::field
