#pragma once

#include "models/campaigns/recipe/table_top.hpp"

namespace wargauge::recipe {

// What `battle` shows of a recipe that has `battle.score`: how its campaigns' first battles end.
BattleReport report_scores(const World& world, std::uint64_t seed);

}  // namespace wargauge::recipe
