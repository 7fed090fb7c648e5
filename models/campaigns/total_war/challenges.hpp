// Challenges are issued, and a week later answered and played.
#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// It has enough members to be challenged.
bool is_exposed(const League& league, int faction);

// The chance that the member issues each Challenge allowed.
double challenge_rate(const League& league, const Member& member);

void issue_challenges(League& league);

// Those that are due are answered, and then played or forfeited, each in random order.
void resolve_challenges(League& league);

}  // namespace wargauge::total_war
