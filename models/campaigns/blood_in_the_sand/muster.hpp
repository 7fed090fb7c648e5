// How large a battle is, and who plays in it.
#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

// The points that the pool counts for, when a battle is sized.
int muster_points(const War& war, const Pool& pool);

// Fields the strongest entries that fit the size, or by the rules the oldest, and benches the rest.
void muster(War& war, Combatant& side, int size);

}  // namespace wargauge::sand
