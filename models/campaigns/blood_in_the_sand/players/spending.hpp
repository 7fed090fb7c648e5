#pragma once

#include "models/campaigns/blood_in_the_sand/shop.hpp"

namespace wargauge::sand {

// The faction mends and buys as its policy says.
void spend(const War& war, int faction, Shop& shop);

}  // namespace wargauge::sand
