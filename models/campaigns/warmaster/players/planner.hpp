#pragma once

#include "models/campaigns/warmaster/players/doctrine.hpp"
#include "models/campaigns/warmaster/players/reach.hpp"

namespace wargauge::warmaster {

// What the army should do next: the first idea worth having, in its strategy's order. `reach` has begun for
// it.
Plan make_plan(const War& war, const Army& army, const Doctrine& doctrine, Reach& reach);

}  // namespace wargauge::warmaster
