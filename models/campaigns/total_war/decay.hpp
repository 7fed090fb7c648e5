#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// Factions with no members, or idle ones, lose land to their rivals. It is all worked out before any moves.
void decay(League& league);

}  // namespace wargauge::total_war
