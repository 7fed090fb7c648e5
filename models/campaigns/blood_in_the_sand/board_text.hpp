// The map and the lists, in words.
#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

// "Faction 2's army 1".
std::string name_of(const War& war, const Army& army);

// "C4", or "C4 (Farmland)".
std::string name_of(const War& war, int territory);

// "heavy", "hired large unit".
std::string name_of(const Entry& entry);

// "heavy ×2 and solo".
std::string list_with_counts(const std::vector<std::string>& items);

// "21.8", for thousandths of a point.
std::string in_points(int worth);

// A grid is drawn if it fits a terminal. Otherwise, each faction's land is listed.
std::string describe_map(const War& war);

// Each faction's nature, bank and lists.
std::string describe_factions(const War& war);

}  // namespace wargauge::sand
