// A designer's own campaign, written as data. docs/reference/recipes.md has the format.
//
// Each player has tracks, which named rules change by formulas. `start` comes once. Then each round has
// `round_start`; pairing; `before_battle`, the battles and `after_battle`; `round_end`; and the test of who
// is out. Any play-off is further rounds. `end` comes once.
//
//   keys -> Recipe -> Translator -> Plan of column programs -> RecipeWorker, watched by a Diary in a replay
#pragma once

#include "sim/system.hpp"

namespace wargauge::recipe {

std::shared_ptr<const CampaignSystem> make_system();

}  // namespace wargauge::recipe
