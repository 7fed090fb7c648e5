// Which attacks are legal, on the published map, and what they are worth.
#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// Where an attack of that type, between those factions, may be made.
Territories targets_of(const League& league, const Attack& attack);

// Where it may start from, given its target too.
Territories origins_of(const League& league, const Attack& attack);

// `smaller` is the points of the smaller army.
int stake_of(const Config& rules, const Attack& attack, int smaller, bool has_scenario);

}  // namespace wargauge::total_war
