#include "models/map/map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wargauge::map {

std::string column_name(int column) {
  constexpr int kLetters = 26;
  return (column < kLetters ? "" : column_name(column / kLetters - 1)) +
         static_cast<char>('A' + column % kLetters);
}

Map::Map(std::vector<Territory> territories)
    : territories_(std::move(territories)),
      size_(static_cast<int>(territories_.size())),
      distances_(territories_.size() * territories_.size(), kNoWay) {
  for (int from = 0; from < size_; ++from) {
    const std::span<std::int16_t> steps = std::span(distances_).subspan(from * size_, size_);
    steps[from] = 0;
    std::vector<int> reached = {from};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const int here = reached[next];
      for (const int neighbour : borders(here)) {
        if (steps[neighbour] != kNoWay) continue;
        steps[neighbour] = static_cast<std::int16_t>(steps[here] + 1);
        reached.push_back(neighbour);
      }
    }
    remoteness_.push_back(std::ranges::max(steps));
  }
}

Map make_grid(int columns, int rows) {
  std::vector<Territory> squares;
  for (int square = 0; square < columns * rows; ++square) {
    const int column = square % columns;
    const int row = square / columns;
    std::vector<int> borders;
    if (row > 0) borders.push_back(square - columns);
    if (column > 0) borders.push_back(square - 1);
    if (column < columns - 1) borders.push_back(square + 1);
    if (row < rows - 1) borders.push_back(square + columns);
    squares.push_back({column_name(column) + std::to_string(row + 1), std::move(borders)});
  }
  return Map(std::move(squares));
}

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
