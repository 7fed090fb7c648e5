#include "models/campaigns/blood_in_the_sand/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/kit/map_start.hpp"

namespace wargauge::sand {
namespace {

template <class Amount>
int total(const Pool& pool, const Amount& amount) {
  int sum = 0;
  for (const Entry& entry : pool) sum += amount(entry);
  return sum;
}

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

Roster::Roster(const Config& config)
    : prices_{config.heavy_points, config.large_unit_points, config.small_unit_points, config.solo_points},
      pieces_{config.heavy_rows, config.large_unit_models, config.small_unit_models, 1} {
  for (std::size_t kind = 0; kind < kKinds.size(); ++kind) {
    for (int wear = 0; wear < pieces_[kind]; ++wear) {
      const int worth = worth_[kind][wear] = strength_[0][kind][wear] =
          kPoint * prices_[kind] * (pieces_[kind] - wear) / pieces_[kind];
      strength_[1][kind][wear] = static_cast<int>(std::lround(worth * config.hireling_efficiency));
    }
  }
}

int Roster::price(const Pool& pool) const {
  return total(pool, [this](const Entry& entry) { return price(entry.kind); });
}

int Roster::worth(const Pool& pool) const {
  return total(pool, [this](const Entry& entry) { return worth(entry); });
}

int Roster::strength(const Pool& pool) const {
  return total(pool, [this](const Entry& entry) { return strength(entry); });
}

Roster::Totals Roster::totals(const Pool& pool) const {
  Totals sums;
  for (const Entry& entry : pool) {
    sums.price += price(entry.kind);
    sums.worth += worth(entry);
    sums.strength += strength(entry);
  }
  return sums;
}

std::array<Kind, kKinds.size()> Roster::wants(const Pool& pool) const {
  std::array<int, kKinds.size()> half_lists{};
  for (const Entry& entry : pool)
    half_lists[static_cast<int>(entry.kind)] += entry.kind == Kind::heavy ? 1 : 2;
  std::array kinds = kKinds;
  std::ranges::sort(kinds, {},
                    [&](Kind kind) { return std::pair(half_lists[static_cast<int>(kind)], kind); });
  return kinds;
}

Pool Roster::starting_pool(int points) const {
  std::vector<bool> reachable = {true};
  const auto leaves_exact = [&](int left, Kind kind) {
    return price(kind) <= left && reachable[left - price(kind)];
  };
  for (int sum = 1; sum <= points; ++sum)
    reachable.push_back(std::ranges::any_of(kKinds, [&](Kind kind) { return leaves_exact(sum, kind); }));
  while (!reachable[points]) --points;

  Pool pool;
  while (points > 0) {
    const std::array kinds = wants(pool);
    pool.push_back({*std::ranges::find_if(kinds, [&](Kind kind) { return leaves_exact(points, kind); })});
    points -= price(pool.back().kind);
  }
  return pool;
}

World::World(const Rules& rules)
    : MapWorld(rules, read_config, map_features),
      roster(config),
      starting_pool(roster.starting_pool(config.start_points)),
      sites(marked_sites(map)),
      lands(starting_lands(config, map, names_of(config.seats))),
      lands_are_assigned(!lands.empty()) {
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
