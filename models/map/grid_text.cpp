#include "models/map/grid_text.hpp"

#include <fmt/format.h>

namespace wargauge::map {

std::string draw_grid(std::array<int, 2> grid, int width,
                      const std::function<std::string(int square)>& square_text) {
  const auto [columns, rows] = grid;
  std::string text;
  for (int row = -1; row < rows; ++row) {
    text += row < 0 ? "     " : fmt::format("{:3}  ", row + 1);
    for (int column = 0; column < columns; ++column)
      text +=
          fmt::format("{:{}}", row < 0 ? column_name(column) : square_text(row * columns + column), width);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace wargauge::map
