#pragma once

#include "models/campaigns/total_war/world.hpp"

namespace wargauge::total_war {

// Plays that league, and tells it week by week.
std::string tell_story(const World& world, std::uint64_t seed, std::uint64_t campaign);

}  // namespace wargauge::total_war
