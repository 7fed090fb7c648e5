// The attrition model, solved exactly. Elements fall one at a time:
//
// 1. With `a` and `d` AP gone from attacker and defender, the next is the defender's with chance
//    logistic(tilt + momentum * (d - a)).
// 2. It is worth 1, 2, 3 or 4 AP, and may be the general's.
// 3. An army with nothing left loses at once. Otherwise the bound may end. If it does, the stronghold may
//    fall; failing that, an army is beaten if it has lost more than the enemy and has either reached its
//    break point or lost its general.
//
// The tilt is whatever adds the attacker's edge and the gap in skill to the log-odds of an even battle.
#pragma once

#include "models/battle/config.hpp"

namespace wargauge::battle {

std::shared_ptr<const OutcomeModel> make_attrition(const Config& config);

}  // namespace wargauge::battle
