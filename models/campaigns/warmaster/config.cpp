#include "models/campaigns/warmaster/config.hpp"

#include <fmt/format.h>

#include "models/conflicts.hpp"
#include "models/map/map.hpp"

namespace wargauge::warmaster {
namespace {

void check_grid(const Config& config, std::vector<Conflict>& conflicts) {
  const auto [columns, rows] = config.grid;
  const int squares = columns * rows;
  check_grid_size(conflicts, config.grid, map::kMaxTerritories);
  // Features come in pairs of opposite squares, and keep off the corners and the very middle.
  const int pairs = (config.wild + 1) / 2 + (config.silver_mines + 1) / 2 + (config.gold_mines + 1) / 2;
  if (pairs > squares / 2 - 2) {
    conflicts.push_back(
        {{"map.grid.1", "map.grid.2", "map.wild", "map.silver", "map.gold"},
         fmt::format(
             "map.wild, map.silver and map.gold need {} pairs of squares, but a grid of {} by {} has only {} "
             "besides its corners",
             pairs, columns, rows, squares / 2 - 2)});
  } else if ((config.wild + 1) / 2 + config.provinces > squares / 2) {
    conflicts.push_back(
        {{"map.grid.1", "map.grid.2", "map.wild", "setup.provinces"},
         fmt::format("setup.provinces ({} a side) and map.wild ({}) do not fit a grid of {} by {}",
                     config.provinces, config.wild, columns, rows)});
  }
}

}  // namespace

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  if (config.map_file.empty()) check_grid(config, conflicts);
  if (config.cities + config.towns > config.provinces) {
    conflicts.push_back(
        {{"setup.cities", "setup.towns", "setup.provinces"},
         fmt::format("setup.provinces ({}) must include a province for each of the {} settlements",
                     config.provinces, config.cities + config.towns)});
  }
  check_order(conflicts, "setup.capital_army", config.capital_army, "armies.max_points", config.max_points);
  check_order(conflicts, "setup.town_army", config.town_army, "armies.max_points", config.max_points);
  check_names(conflicts, names_of(config.seats));
  return conflicts;
}

}  // namespace wargauge::warmaster
