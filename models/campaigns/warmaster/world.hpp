#pragma once

#include "models/campaigns/warmaster/pieces.hpp"
#include "models/map/map.hpp"

namespace wargauge::warmaster {

// All that is the same in every campaign.
struct World {
  // Throws InputError for a mistake in the map.
  explicit World(const Config& rules);

  bool is_grid() const { return config.map_file.empty(); }

  Config config;
  map::Map map;
  std::vector<Province> drawn;  // as a designer's map has them; on a grid, blank

  std::shared_ptr<const unequal::Model> battles;
  std::array<double, 256> rumours{};  // equally likely errors in guessing an army's points
};

}  // namespace wargauge::warmaster
