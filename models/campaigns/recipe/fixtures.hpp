// Whom the players of a campaign under way have met, and whom they are to meet.
#pragma once

#include "models/campaigns/recipe/position.hpp"

namespace wargauge::recipe {

// Whether anyone has a `start.met`.
bool knows_who_has_met(const Recipe& recipe);

// Gives the position its meetings, byes and fixtures, once it has the rest. A round robin that has left its
// usual list gets all its fixtures until they next come round.
void read_fixtures(const Recipe& recipe, Position& position);

// The games that a knockout's next round needs beside those listed, to leave a bracket with no byes.
int games_to_draw(const Position& position, int players);

// One that remembers the position's meetings and byes.
League league_so_far(const Position& position, int players);

}  // namespace wargauge::recipe
