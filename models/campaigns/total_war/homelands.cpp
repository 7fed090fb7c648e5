// How the map is shared out among the factions.
#include <fmt/format.h>

#include <algorithm>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/campaigns/total_war/world.hpp"
#include "models/kit/map_start.hpp"

namespace wargauge::total_war {
namespace {

using Lands = std::vector<std::vector<int>>;  // each with its capital first

constexpr const char* kCapital = "capital";

// The columns and rows of the squarest block that tiles the grid once for each faction.
std::optional<std::array<int, 2>> block_of(const Config& config) {
  std::optional<std::array<int, 2>> best;
  for (int across = 1; across <= config.players; ++across) {
    const int down = config.players / across;
    if (across * down != config.players || config.grid[0] % across != 0 || config.grid[1] % down != 0)
      continue;
    const std::array block = {config.grid[0] / across, config.grid[1] / down};
    if (!best || block[0] + block[1] < (*best)[0] + (*best)[1]) best = block;
  }
  return best;
}

// Each capital is its block's farthest square from the grid's centre.
Lands tile(const Config& config, std::array<int, 2> block) {
  const int columns = config.grid[0];
  const int rows = config.grid[1];
  Lands lands(config.players);
  for (int square = 0; square < columns * rows; ++square)
    lands[square / columns / block[1] * (columns / block[0]) + square % columns / block[0]].push_back(square);
  const auto remoteness = [&](int square) {
    return std::abs(2 * (square % columns) + 1 - columns) + std::abs(2 * (square / columns) + 1 - rows);
  };
  for (std::vector<int>& land : lands)
    std::iter_swap(land.begin(), std::ranges::max_element(land, {}, remoteness));
  return lands;
}

bool is_capital(const map::Map& map, int territory) {
  return std::ranges::count(map[territory].features, kCapital) > 0;
}

// A map that gives out any land gives out all of it. Each faction's capital is put first.
void check_marks(const Config& config, const map::Map& map, Lands& lands) {
  Mistakes mistakes;
  const std::vector<int> owners = map::owners_of(map, lands);
  for (int territory = 0; territory < map.size(); ++territory) {
    if (owners[territory] != map::kUnowned) continue;
    mistakes.add(
        map[territory].origin,
        fmt::format(R"("{}" has no owner. Name one for every territory, or for none)", map[territory].name));
  }
  for (int seat = 0; seat < config.players; ++seat) {
    const auto others = std::stable_partition(lands[seat].begin(), lands[seat].end(),
                                              [&map](int territory) { return is_capital(map, territory); });
    const auto capitals = others - lands[seat].begin();
    if (capitals == 1 || lands[seat].size() <= 1) continue;
    mistakes.add(
        map[lands[seat][capitals > 1 ? 1 : 0]].origin,
        fmt::format(
            R"({} needs one territory with the feature "capital", but has {}{})", config.seats[seat].name,
            capitals,
            config.rounds_played > 0 && capitals > 1 ? ". Leave it off those that it has conquered" : ""));
  }
  mistakes.throw_if_any();
}

void check_conquerors(const Config& config, const Lands& lands) {
  for (int seat = 0; seat < config.players; ++seat) {
    const std::optional<int> lord = config.seats[seat].conqueror;
    if (!lord) continue;
    const std::string key = player_key(seat + 1, "start.conqueror");
    if (!lands[seat].empty())
      throw InputError(fmt::format("{} is set, but {} still has land, and so is not conquered", key,
                                   config.seats[seat].name));
    if (*lord > config.players || lands[*lord - 1].empty())
      throw InputError(fmt::format("{} must be the seat of a faction that has land, not {}", key, *lord));
  }
}

// For a map that names no owners.
Lands share_out(const Config& config, const map::Map& map) {
  if (const auto block = config.is_grid() ? block_of(config) : std::nullopt) return tile(config, *block);
  std::vector<int> capitals;
  for (int territory = 0; territory < map.size(); ++territory) {
    if (is_capital(map, territory)) capitals.push_back(territory);
  }
  if (!capitals.empty() && std::ssize(capitals) != config.players)
    throw InputError(
        Mistake{config.map_file, fmt::format("the map has {}, but there are {} players",
                                             count_of(std::ssize(capitals), "capital"), config.players)});
  if (capitals.empty() && map.layout() != map::Layout::freehand && !config.is_grid())
    capitals = map::fair_homes(map, config.players);
  Lands lands = map::spread_homes(map, config.players, capitals);
  map::grow_lands(map, lands, map.size(), map::HemmedIn::passes);
  return lands;
}

std::vector<int> neighbours_of(const map::Map& map, const std::vector<int>& owners,
                               const std::vector<int>& land) {
  std::vector<int> neighbours;
  for (const int territory : land) {
    for (const int next : map.borders(territory)) {
      if (owners[next] != owners[territory] && std::ranges::count(neighbours, owners[next]) == 0)
        neighbours.push_back(owners[next]);
    }
  }
  return neighbours;
}

}  // namespace

std::vector<std::string> map_features(const Config& config) {
  std::vector<std::string> features = faction_features(names_of(config.seats));
  if (std::ranges::count(features, kCapital) > 0)
    throw InputError(R"(a faction cannot be called "capital", which on a map means something else)");
  features.emplace(features.begin(), kCapital);
  return features;
}

Homelands divide(const Config& config, const map::Map& map) {
  if (map.size() > kMostTerritories)
    throw InputError(
        Mistake{map[kMostTerritories].origin,
                fmt::format("this territory is past the league's limit of {}", kMostTerritories)});
  if (map.size() < config.players)
    throw InputError(Mistake{
        config.map_file,
        fmt::format("{} players need a capital each, but the map has only {}", config.players, map.size())});

  Lands lands = starting_lands(config, map, names_of(config.seats));
  Homelands homelands{{}, !lands.empty()};
  if (homelands.are_assigned) {
    check_marks(config, map, lands);
  } else {
    lands = share_out(config, map);
  }
  check_conquerors(config, lands);
  const std::vector<int> owners = map::owners_of(map, lands);
  for (const std::vector<int>& land : lands)
    homelands.all.push_back(
        {land, land.empty() ? home_of_the_landless(lands) : land.front(), neighbours_of(map, owners, land)});
  return homelands;
}

}  // namespace wargauge::total_war
