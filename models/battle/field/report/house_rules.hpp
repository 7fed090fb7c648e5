#pragma once

#include "models/battle/field/config.hpp"
#include "models/battle/outcome.hpp"
#include "sim/system.hpp"

namespace wargauge::field {

// What each house rule does to the odds: the same battles, on the same dice, with it off and then on. The
// others stay as they are. It gives a table, and house.csv.
BattleReport report_house_rules(const Facts& facts, const Config& config, battle::BreakPoints breaks,
                                const Sampling& sampling);

}  // namespace wargauge::field
