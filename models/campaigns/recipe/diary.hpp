// The story of one campaign, with each change of a track under the name of the rule that made it.
#pragma once

#include "models/campaigns/recipe/table_top.hpp"

namespace wargauge::recipe {

// It has a `failure` if a formula fails.
Story tell_campaign(const World& world, const Shape& shape, std::uint64_t seed, std::uint64_t campaign);

}  // namespace wargauge::recipe
