// The order of play.
#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

void begin(League& league, Luck luck, Watcher& watcher);

// Sign-ups and quitting, last week's Challenges, casual games, new Challenges, decay, and a new map.
void play_week(League& league);

bool is_over(const League& league);

// The factions whose capitals no rule can touch this week: nobody can be made to play for them, nobody
// chooses to, and decay spares them. While there is one, the league cannot be won.
Factions out_of_reach(const League& league);

}  // namespace wargauge::total_war
