#pragma once

#include "models/campaigns/warmaster/players/doctrine.hpp"
#include "models/campaigns/warmaster/players/reach.hpp"

namespace wargauge::warmaster {

// What the army should do next. `reach` has begun for it.
Plan make_plan(const War& war, const Army& army, const Doctrine& doctrine, Reach& reach);

// Of two friends that meet, the one to be made up to strength.
bool outranks(const Army& one, const Army& other);

}  // namespace wargauge::warmaster
