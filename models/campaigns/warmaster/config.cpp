#include "models/campaigns/warmaster/config.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/map/map.hpp"

namespace wargauge::warmaster {
namespace {

void check_grid(const Config& config, std::vector<Conflict>& conflicts) {
  const auto [columns, rows] = config.grid;
  const int squares = columns * rows;
  if (squares > map::kMaxTerritories) {
    conflicts.push_back({{"map.grid.1", "map.grid.2"},
                         fmt::format("a grid of {} by {} is over the limit of {} territories", columns, rows,
                                     with_commas(map::kMaxTerritories))});
  }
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
  for (const auto& [key, points] : {std::pair("setup.capital_army", config.capital_army),
                                    std::pair("setup.town_army", config.town_army)}) {
    if (points <= config.max_points) continue;
    conflicts.push_back(
        {{key, "armies.max_points"},
         fmt::format("{} ({}) must not be above armies.max_points ({})", key, points, config.max_points)});
  }
  if (folded(config.seats[kBlue].name) == folded(config.seats[kRed].name)) {
    conflicts.push_back({{player_key(1, "name"), player_key(2, "name")},
                         fmt::format(R"(both sides are called "{}")", config.seats[kRed].name)});
  }
  return conflicts;
}

}  // namespace wargauge::warmaster
