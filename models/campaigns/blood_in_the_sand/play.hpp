// The order of play.
#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

// Each faction that has come takes its turn. Then it is the next round.
void play_week(War& war);

// Puts out the factions that the rules say are finished.
void eliminate(War& war);

bool is_over(const War& war);

// The faction's share of the victory, which goes to the survivors with the most territory.
double share_of_victory(const War& war, int faction);

}  // namespace wargauge::sand
