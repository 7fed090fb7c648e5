// The one commander, who leads both sides and looks no further ahead than this bound. It spends PIPs in this
// order:
//
// 1. On a revolt, or on summoning or freeing an element.
// 2. On lines that can charge at acceptable odds.
// 3. On single attacks, overlaps, ambushes and spells, the best for its cost first.
// 4. On bringing lines up, then on bringing hordes back.
// 5. On the garrison, then on stragglers, each of which heads for the nearest enemy that it can harm.
//
// It knows neither the break points nor which edge of the table it has.
#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Spends the mover's PIPs.
void command(Battle& battle);

}  // namespace wargauge::field
