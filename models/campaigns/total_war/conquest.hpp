#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// Every faction that has lost its capital passes to its conqueror, with its land and its members.
void conquer_fallen(League& league);

}  // namespace wargauge::total_war
