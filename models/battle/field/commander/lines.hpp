// A line is free elements side by side, facing the enemy's edge, with any right behind them. It moves
// straight ahead as one group.
#pragma once

#include "models/battle/field/battle.hpp"

namespace wargauge::field {

// Sends in each line that can reach the enemy at acceptable odds.
void charge_with_lines(Battle& battle);

// Brings lines up, short of contact, the largest first. False if none moved.
bool advance_lines(Battle& battle);

}  // namespace wargauge::field
