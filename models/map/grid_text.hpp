#pragma once

#include <array>
#include <functional>

#include "models/map/map.hpp"

namespace wargauge::map {

// A grid under its columns' letters and beside its rows' numbers. Each square is `width` characters wide.
std::string draw_grid(std::array<int, 2> grid, int width,
                      const std::function<std::string(int square)>& square_text);

}  // namespace wargauge::map
