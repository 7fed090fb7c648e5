#include "models/kit/map_state.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace wargauge {

std::string MapConfig::ground_in_words() const {
  return is_hexes() ? fmt::format("a map of {} hexes", territories())
                    : fmt::format("a grid of {} by {}", grid[0], grid[1]);
}

std::string MapConfig::size_in_words() const {
  return is_hexes() ? fmt::format("map.hexes makes {}", territories())
                    : fmt::format("map.grid is {} by {}", grid[0], grid[1]);
}

std::vector<std::string> MapConfig::keys_with(std::initializer_list<std::string> others) const {
  std::vector<std::string> keys = {"map.grid.1", "map.grid.2"};
  if (is_hexes()) keys = {"map.hexes"};
  keys.insert(keys.end(), others);
  return keys;
}

void MapConfig::check_size(std::vector<Conflict>& conflicts, int most) const {
  if (territories() <= most) return;
  conflicts.push_back({keys_with({}), fmt::format("{} is over the limit of {} territories", ground_in_words(),
                                                  with_commas(most))});
}

}  // namespace wargauge
