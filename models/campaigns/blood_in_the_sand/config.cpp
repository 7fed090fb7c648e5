#include "models/campaigns/blood_in_the_sand/config.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "models/campaigns/blood_in_the_sand/world.hpp"
#include "models/conflicts.hpp"

namespace wargauge::sand {

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  check_names(conflicts, names_of(config.seats));
  check_order(conflicts, "factions.undead", config.undead, "players", config.players);
  if (config.start_points < std::min({config.heavy_points, config.large_unit_points, config.small_unit_points,
                                      config.solo_points})) {
    conflicts.push_back(
        {{"armies.start_points", "roster.heavy_points", "roster.large_unit_points",
          "roster.small_unit_points", "roster.solo_points"},
         fmt::format("armies.start_points ({}) does not pay for the cheapest entry under [roster]",
                     config.start_points)});
  }
  if (!config.map_file.empty()) return conflicts;
  check_grid_size(conflicts, config.grid, map::kMaxTerritories);
  const int needed = config.players * config.start_territories + kSiteKinds * config.sites_per_type;
  if (needed > config.grid[0] * config.grid[1]) {
    conflicts.push_back({{"map.grid.1", "map.grid.2", "players", "setup.territories", "sites.count_per_type"},
                         fmt::format("{} players with setup.territories ({}) each, and sites.count_per_type "
                                     "({}) of four kinds, need {} territories, but map.grid is {} by {}",
                                     config.players, config.start_territories, config.sites_per_type, needed,
                                     config.grid[0], config.grid[1])});
  }
  return conflicts;
}

}  // namespace wargauge::sand
