#pragma once

#include "models/campaigns/warmaster/world.hpp"

namespace wargauge::warmaster {

// The story of one campaign, told by watching it played.
std::string tell_story(const World& world, std::uint64_t seed, std::uint64_t campaign);

}  // namespace wargauge::warmaster
