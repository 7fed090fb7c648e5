#pragma once

#include "models/campaigns/total_war/events.hpp"
#include "models/campaigns/total_war/homelands.hpp"
#include "models/campaigns/total_war/roster_file.hpp"
#include "models/campaigns/total_war/territories.hpp"

namespace wargauge::total_war {

// All that is the same in every league.
class World {
 public:
  // Throws InputError for a mistake in the map or the roster.
  explicit World(const Config& rules);

  bool is_grid() const { return config.map_file.empty(); }

  // The legal sizes of such a game, from the smallest, each as many times as its weight.
  const std::vector<int>& sizes(Type type, bool is_challenge) const {
    return sizes_[static_cast<int>(type)][is_challenge ? 1 : 0];
  }

  Config config;
  map::Map map;
  std::vector<Territories> borders;  // the map's, as sets
  Homelands homelands;
  std::vector<SignUp> roster;
  std::shared_ptr<const unequal::Model> battles;

 private:
  std::array<std::array<std::vector<int>, 2>, 2> sizes_;
};

}  // namespace wargauge::total_war
