#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// "Blue 2".
std::string name_of(const War& war, const Army& army);

// A line for each side's holdings, and one for each of its armies.
std::string describe_sides(const War& war);

// A grid is drawn if it fits a terminal. Otherwise, the provinces that matter are listed.
std::string describe_map(const War& war);

}  // namespace wargauge::warmaster
