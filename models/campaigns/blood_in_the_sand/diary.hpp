#pragma once

#include "models/campaigns/blood_in_the_sand/world.hpp"

namespace wargauge::sand {

// Plays that campaign, and tells it week by week.
std::string tell_story(const World& world, std::uint64_t seed, std::uint64_t campaign);

}  // namespace wargauge::sand
