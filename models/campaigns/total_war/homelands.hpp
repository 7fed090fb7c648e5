#pragma once

#include "models/campaigns/total_war/config.hpp"
#include "models/map/homelands.hpp"

namespace wargauge::total_war {

// A faction's land at the start.
struct Homeland {
  std::vector<int> territories;
  int capital = 0;
  std::vector<int> neighbours;  // the homelands that it borders
};

struct Homelands {
  std::vector<Homeland> all;
  bool are_assigned = false;  // the map says whose each is
};

// The grid, or the organiser's map. Throws InputError for a mistake in it.
map::Map make_map(const Config& config);

// As the map marks them; or equal blocks of a grid, if it divides so; or grown from the map's capitals, or
// from some that lie far apart.
Homelands divide(const Config& config, const map::Map& map);

}  // namespace wargauge::total_war
