#include "models/campaigns/blood_in_the_sand/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/kit/map_start.hpp"

namespace wargauge::sand {
namespace {

std::vector<std::string> map_features(const Config& config) {
  std::vector<std::string> features(kSiteKinds);
  std::ranges::transform(kSiteNames, features.begin(), folded);
  std::ranges::copy(faction_features(names_of(config.seats)), std::back_inserter(features));
  return features;
}

std::vector<Site> marked_sites(const map::Map& map) {
  std::vector<Site> sites(map.size(), Site::none);
  Mistakes mistakes;
  for (int territory = 0; territory < map.size(); ++territory) {
    for (int site = 0; site < kSiteKinds; ++site) {
      if (std::ranges::count(map[territory].features, folded(kSiteNames[site])) == 0) continue;
      if (sites[territory] != Site::none)
        mistakes.add(map[territory].origin,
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
        Mistake{config.map_file,
                fmt::format("{} players with setup.territories ({}) each do not fit its {} territories",
                            config.players, config.start_territories, map.size())});
  }
  if (map.layout() != map::Layout::freehand && !config.is_grid())
    return map::fair_lands(map, config.players, config.start_territories);
  const int columns = config.grid[0];
  const std::vector<int> corners = {0, map.size() - 1, columns - 1, map.size() - columns};
  std::vector<std::vector<int>> lands =
      map::spread_homes(map, config.players, config.is_grid() ? corners : std::vector<int>());
  map::grow_lands(map, lands, config.start_territories, map::HemmedIn::leaps);
  return lands;
}

// Armies start in the first territories of a faction's land.
void put_borders_first(const map::Map& map, const std::vector<int>& owners, std::vector<int>& land) {
  std::ranges::stable_partition(land, [&](int territory) {
    return std::ranges::any_of(map.borders(territory),
                               [&](int next) { return owners[next] != owners[territory]; });
  });
}

// A row for each territory, by a counting sort.
std::vector<std::int16_t> sort_by_distance(const map::Map& map) {
  std::vector<std::int16_t> rows(map.size() * map.size());
  std::vector<int> places;
  for (int from = 0; from < map.size(); ++from) {
    places.assign(map.remoteness(from) + 1, 0);
    for (int to = 0; to < map.size(); ++to) ++places[map.distance(from, to)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), from * map.size());
    for (int to = 0; to < map.size(); ++to)
      rows[places[map.distance(from, to)]++] = static_cast<std::int16_t>(to);
  }
  return rows;
}

std::vector<int> count_within(const map::Map& map, int range) {
  std::vector<int> counts(map.size());
  for (int from = 0; from < map.size(); ++from) {
    for (int to = 0; to < map.size(); ++to) counts[from] += one_if(map.distance(from, to) <= range);
  }
  return counts;
}

}  // namespace

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  check_names(conflicts, names_of(config.seats));
  check_rounds_left(conflicts, config.rounds_played, config.rounds, "week");
  check_order(conflicts, "factions.undead", config.undead, "players", config.players);
  check_order(conflicts, "battle.min_points", config.min_points, "battle.max_points", config.max_points);
  if (config.start_points < std::min({config.heavy_points, config.large_unit_points, config.small_unit_points,
                                      config.solo_points})) {
    conflicts.push_back(
        {{"armies.start_points", "roster.heavy_points", "roster.large_unit_points",
          "roster.small_unit_points", "roster.solo_points"},
         fmt::format("armies.start_points ({}) does not pay for the cheapest entry under [roster]",
                     config.start_points)});
  }
  if (config.has_file()) return conflicts;
  config.check_size(conflicts, map::kMaxTerritories);
  const int needed = config.players * config.start_territories + kSiteKinds * config.sites_per_type;
  if (needed > config.territories()) {
    conflicts.push_back({config.keys_with({"players", "setup.territories", "sites.count_per_type"}),
                         fmt::format("{} players with setup.territories ({}) each, and sites.count_per_type "
                                     "({}) of four kinds, need {} territories, but {}",
                                     config.players, config.start_territories, config.sites_per_type, needed,
                                     config.size_in_words())});
  }
  return conflicts;
}

World::World(const Rules& rules)
    : MapWorld(rules, read_config, map_features),
      roster(config),
      starting_pool(Pool::starting(roster, config.start_points)),
      sites(marked_sites(map)),
      lands(starting_lands(config, map, names_of(config.seats))),
      lands_are_assigned(!lands.empty()),
      by_distance_(sort_by_distance(map)),
      in_range_(count_within(map, config.interception_range)) {
  if (!lands_are_assigned) lands = spread_lands(config, map);
  homelands = map::owners_of(map, lands);
  const bool is_position = lands_are_assigned && config.rounds_played > 0;
  if (is_position) {
    for (std::vector<int>& land : lands) put_borders_first(map, homelands, land);
  }
  if (std::ranges::count(sites, Site::none) < map.size()) return;
  for (int territory = 0; territory < map.size(); ++territory) {
    if (is_position || homelands[territory] == kNobody) free_ground.push_back(territory);
  }
  if (std::ssize(free_ground) < kSiteKinds * config.sites_per_type) {
    throw InputError(Mistake{
        config.map_file,
        fmt::format("sites.count_per_type ({}) of four kinds needs {} {}territories, but there are {}. Lower "
                    "it, or put your own sites on the map",
                    config.sites_per_type, kSiteKinds * config.sites_per_type, is_position ? "" : "neutral ",
                    free_ground.size())});
  }
}

}  // namespace wargauge::sand
