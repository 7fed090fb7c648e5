#pragma once

#include "models/battle/field/config.hpp"
#include "models/battle/outcome.hpp"
#include "sim/system.hpp"

namespace wargauge::field {

// What each troop type does for an army that is given a few more AP of it, by the book and under the house
// rules: those that are on, or all six if none is. It gives a table, and worth.csv.
BattleReport report_worth(const Facts& facts, const Config& config, battle::BreakPoints breaks,
                          const Sampling& sampling);

}  // namespace wargauge::field
