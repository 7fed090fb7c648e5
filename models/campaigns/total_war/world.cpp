#include "models/campaigns/total_war/world.hpp"

#include <algorithm>

namespace wargauge::total_war {
namespace {

std::vector<int> legal_sizes(const Config& rules, int least, int most) {
  std::vector<int> sizes;
  for (int i = 0; i < kSizes; ++i) {
    if (rules.sizes[i] >= least && rules.sizes[i] <= most)
      sizes.insert(sizes.end(), rules.size_weights[i], rules.sizes[i]);
  }
  std::ranges::sort(sizes);
  return sizes;
}

// For a casual game, and for a Challenge.
std::array<std::vector<int>, 2> sizes_within(const Config& rules, int least, int most) {
  return {legal_sizes(rules, least, most),
          legal_sizes(rules, least, std::min(most, rules.challenge_max_points))};
}

std::vector<Territories> borders_of(const map::Map& map) {
  std::vector<Territories> borders(map.size());
  for (int territory = 0; territory < map.size(); ++territory) {
    for (const int next : map.borders(territory)) borders[territory].set(next, true);
  }
  return borders;
}

}  // namespace

World::World(const Config& rules)
    : config(rules),
      map(make_map(rules)),
      borders(borders_of(map)),
      homelands(divide(rules, map)),
      roster(rules.members_file.empty() ? std::vector<SignUp>() : read_roster(rules)),
      battles(unequal::make_model(rules.battle)),
      sizes_{sizes_within(rules, rules.battle_min_points, rules.battle_max_points),
             sizes_within(rules, rules.raid_min_points, rules.raid_max_points)} {}

}  // namespace wargauge::total_war
