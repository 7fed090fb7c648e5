#include "models/campaigns/total_war/config.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "models/conflicts.hpp"

namespace wargauge::total_war {
namespace {

void check_members(const Config& config, std::vector<Conflict>& conflicts) {
  std::vector<std::string> keys;
  for (int seat = 0; seat < config.players; ++seat) {
    if (config.seats[seat].members) keys.push_back(player_key(seat + 1, "members"));
  }
  if (!config.members_file.empty() && !keys.empty()) {
    conflicts.push_back({{keys.front(), "members.file"},
                         fmt::format("{} and members.file both say who plays. Remove one", keys.front())});
  } else if (config.starting_members() > kMostMembers) {
    keys.emplace_back("members.count");
    conflicts.push_back(
        {keys, fmt::format(
                   "members.count and the factions' own members add up to {}, which is over the limit of {}",
                   config.starting_members(), kMostMembers)});
  }
}

}  // namespace

std::vector<std::pair<std::string, Policy>> policies() {
  using enum Policy;
  return {{"frontier", frontier}, {"capital_rush", capital_rush},
          {"raider", raider},     {"forfeit_farmer", forfeit_farmer},
          {"refuser", refuser},   {"random", random}};
}

int Config::starting_members() const {
  int count =
      std::ranges::all_of(seats, [](const Seat& seat) { return seat.members.has_value(); }) ? 0 : members;
  for (const Seat& seat : seats) count += seat.members.value_or(0);
  return count;
}

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  check_names(conflicts, names_of(config.seats));
  check_members(config, conflicts);
  check_order(conflicts, "battle.min_points", config.battle_min_points, "battle.max_points",
              config.battle_max_points);
  check_order(conflicts, "raid.min_points", config.raid_min_points, "raid.max_points",
              config.raid_max_points);
  if (std::ranges::count(config.size_weights, 0) == kSizes)
    conflicts.push_back(
        {{"game.size_weights.1", "game.size_weights.2", "game.size_weights.3", "game.size_weights.4"},
         "game.size_weights must not all be 0"});
  if (!config.map_file.empty()) return conflicts;
  check_grid_size(conflicts, config.grid, kMostTerritories);
  if (config.players > config.grid[0] * config.grid[1]) {
    conflicts.push_back({{"players", "map.grid.1", "map.grid.2"},
                         fmt::format("{} players need a capital each, but map.grid is {} by {}",
                                     config.players, config.grid[0], config.grid[1])});
  }
  return conflicts;
}

}  // namespace wargauge::total_war
