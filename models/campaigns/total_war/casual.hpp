#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

bool plays_casual_games(const Config& rules, const Member& member);

// Those who come this week pair off across factions, for as many games as they want.
void play_casual_games(League& league);

}  // namespace wargauge::total_war
