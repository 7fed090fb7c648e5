#pragma once

#include "sim/system.hpp"

namespace wargauge {

// If the rules have a mix, its Shape says so, and its stories begin with what each player drew. The system
// itself heeds the draw in play.
std::unique_ptr<const Campaign> telling_of_mix(std::unique_ptr<const Campaign> campaign, const Rules& rules);

}  // namespace wargauge
