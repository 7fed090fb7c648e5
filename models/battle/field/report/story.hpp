#pragma once

#include "models/battle/field/sample.hpp"

namespace wargauge::field {

// One battle, bound by bound, told by watching the code that plays the samples.
std::string tell_story(const Rulebook& rules, const MatchUp& match_up, battle::BreakPoints breaks,
                       const Luck& luck);

}  // namespace wargauge::field
