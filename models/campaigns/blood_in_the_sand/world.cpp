#include "models/campaigns/blood_in_the_sand/world.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/factions.hpp"
#include "models/map/map_file.hpp"

namespace wargauge::sand {
namespace {

map::Map make_map(const Config& config) {
  if (config.map_file.empty()) return map::make_grid(config.grid[0], config.grid[1]);
  std::vector<std::string> features(kSiteKinds);
  std::ranges::transform(kSiteNames, features.begin(), folded);
  std::ranges::copy(faction_features(names_of(config.seats)), std::back_inserter(features));
  return map::read_map(config.map_file, features);
}

std::vector<Site> marked_sites(const map::Map& map) {
  std::vector<Site> sites(map.size(), Site::none);
  Mistakes mistakes;
  for (int territory = 0; territory < map.size(); ++territory) {
    for (int site = 0; site < kSiteKinds; ++site) {
      if (std::ranges::count(map[territory].features, folded(kSiteNames[site])) == 0) continue;
      if (sites[territory] != Site::none)
        mistakes.add(map[territory].place,
                     fmt::format(R"("{}" can have only one site)", map[territory].name));
      sites[territory] = static_cast<Site>(site);
    }
  }
  mistakes.throw_if_any();
  return sites;
}

std::vector<std::vector<int>> spread_lands(const Config& config, const map::Map& map) {
  if (config.players * config.start_territories > map.size()) {
    throw InputError(
        fmt::format("{}: {} players with setup.territories ({}) each do not fit its {} territories",
                    config.map_file, config.players, config.start_territories, map.size()));
  }
  const int columns = config.grid[0];
  const std::vector<int> corners = {0, map.size() - 1, columns - 1, map.size() - columns};
  std::vector<std::vector<int>> lands =
      map::spread_homes(map, config.players, config.map_file.empty() ? corners : std::vector<int>());
  map::grow_lands(map, lands, config.start_territories, map::HemmedIn::leaps);
  return lands;
}

}  // namespace

World::World(const Config& rules)
    : config(rules),
      roster(rules),
      starting_pool(roster.starting_pool(rules.start_points)),
      map(make_map(rules)),
      sites(marked_sites(map)),
      lands(map::marked_lands(map, names_of(rules.seats), rules.map_file)),
      lands_are_assigned(!lands.empty()),
      battles(unequal::make_model(rules.battle)) {
  if (!lands_are_assigned) lands = spread_lands(config, map);
  homelands = map::owners_of(map, lands);
  if (std::ranges::count(sites, Site::none) < map.size()) return;
  for (int territory = 0; territory < map.size(); ++territory) {
    if (homelands[territory] == kNobody) free_ground.push_back(territory);
  }
  if (std::ssize(free_ground) < kSiteKinds * config.sites_per_type) {
    throw InputError(fmt::format(
        "{}: sites.count_per_type ({}) of four kinds needs {} neutral territories, but there are {}. Lower "
        "it, or put your own sites on the map",
        config.map_file, config.sites_per_type, kSiteKinds * config.sites_per_type, free_ground.size()));
  }
}

}  // namespace wargauge::sand
