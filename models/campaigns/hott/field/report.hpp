#pragma once

#include <set>

#include "models/campaigns/hott/config.hpp"
#include "sim/system.hpp"

namespace wargauge::hott {

// Answers `battle` for the field model. The odds are given for each pair of the `listed` break points.
BattleReport report_field(const Config& config, const std::set<int>& listed, const BattleQuery& query);

}  // namespace wargauge::hott
