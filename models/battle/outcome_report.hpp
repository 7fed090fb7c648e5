#pragma once

#include <set>

#include "models/battle/outcome.hpp"
#include "sim/system.hpp"

namespace wargauge::battle {

// Describes battles between equal players, for each pair of `break_points` that the model covers. The
// text dwells on `opening`, the pair with which a campaign starts.
BattleReport report_outcomes(const OutcomeModel& model, const std::set<int>& break_points,
                             BreakPoints opening);

}  // namespace wargauge::battle
