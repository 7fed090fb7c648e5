#pragma once

#include "models/battle/field/sample.hpp"
#include "sim/system.hpp"

namespace wargauge::field {

// Every army attacks every army, itself included, on each of the battlefields: a matrix, and matchups.csv.
BattleReport report_match_ups(const Rulebook& rules, const std::vector<Army>& armies,
                              const std::vector<int>& battlefields, std::size_t battles,
                              battle::BreakPoints breaks, const Sampling& sampling);

}  // namespace wargauge::field
