#include "models/kit/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace wargauge {

void check_order(std::vector<Conflict>& conflicts, const std::string& low_key, int low,
                 const std::string& high_key, int high) {
  if (low <= high) return;
  conflicts.push_back(
      {{low_key, high_key}, fmt::format("{} ({}) must not be above {} ({})", low_key, low, high_key, high)});
}

void check_names(std::vector<Conflict>& conflicts, const std::vector<std::string>& names) {
  std::vector<std::string> keys(names.size());
  std::ranges::transform(names, keys.begin(), name_key);
  for (int seat = 0; seat < std::ssize(names); ++seat) {
    for (int earlier = 0; earlier < seat; ++earlier) {
      if (keys[seat] != keys[earlier]) continue;
      conflicts.push_back(
          {{player_key(seat + 1, "name"), player_key(earlier + 1, "name")},
           fmt::format(R"(players {} and {} are both called "{}")", earlier + 1, seat + 1, names[seat])});
      break;
    }
  }
}

void check_grid_size(std::vector<Conflict>& conflicts, std::array<int, 2> grid, int most_territories) {
  if (grid[0] * grid[1] <= most_territories) return;
  conflicts.push_back({{"map.grid.1", "map.grid.2"},
                       fmt::format("a grid of {} by {} is over the limit of {} territories", grid[0], grid[1],
                                   with_commas(most_territories))});
}

}  // namespace wargauge
