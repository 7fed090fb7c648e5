// The order of play.
#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// Both sides collect taxes and spend them, and hear new rumours of each other's armies.
void administer(War& war);

// Gives the armies their movement points; Winter takes its toll.
void begin_season(War& war);

// Returns who moves first.
int roll_initiative(const War& war);

// The sides take turns, an army at a time.
void move_armies(War& war, int first);

// Battles, sieges and elimination. Then it is the next round.
void end_season(War& war);

// All of those, with the Administration in Spring only.
void play_season(War& war);

bool is_conquest(const War& war);
bool is_over(const War& war);

// The last side standing, or the one ahead on settlements, then provinces, then points; or kNobody.
int leader(const War& war);

}  // namespace wargauge::warmaster
