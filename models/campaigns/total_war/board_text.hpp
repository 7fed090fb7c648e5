// The map and the roll, in words.
#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// As the roster has it, or "Member 7".
std::string name_of(const League& league, int member);

// Each faction's share points, capital and members.
std::string describe_factions(const League& league);

// A grid is drawn if it fits a terminal, with each square's largest owner. Otherwise, all shares are listed.
std::string describe_map(const League& league);

}  // namespace wargauge::total_war
