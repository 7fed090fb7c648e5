#include "models/kit/map_start.hpp"

#include <algorithm>

#include "io/input_error.hpp"
#include "models/map/homelands.hpp"

namespace wargauge {

void offer_map_position(Schema& schema, std::string limits) {
  offer_skill_doubt(schema);
  offer_start(schema);
  schema.start_limits = std::move(limits);
}

void read_position_and_turnout(const Rules& rules, MapConfig& config) {
  config.rounds_played = rounds_played(rules);
  config.turnout = read_attendance(rules);
}

std::vector<std::vector<int>> starting_lands(const MapConfig& config, const map::Map& map,
                                             const std::vector<std::string>& names) {
  std::vector<std::vector<int>> lands = map::marked_owners(map, names);
  const auto landed =
      std::ranges::count_if(lands, [](const std::vector<int>& land) { return !land.empty(); });
  if (landed == 0) return {};
  if (config.rounds_played == 0) {
    map::check_all_have_land(lands, names, config.map_file,
                             ". In a campaign under way, set start.round, and a faction with no land is out");
  } else if (landed == 1) {
    throw InputError(Mistake{config.map_file,
                             "the map gives land to only one faction, so the campaign is over. One that is "
                             "taken up at start.round needs two that are still in"});
  }
  return lands;
}

int home_of_the_landless(const std::vector<std::vector<int>>& lands) {
  int last = 0;
  for (const std::vector<int>& land : lands) {
    if (!land.empty()) last = std::max(last, std::ranges::max(land));
  }
  int home = 0;
  const auto is_taken = [&home](const std::vector<int>& land) {
    return !land.empty() && land.front() == home;
  };
  while (home < last && std::ranges::any_of(lands, is_taken)) ++home;
  return home;
}

}  // namespace wargauge
