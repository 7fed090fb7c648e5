#include "models/map/map.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

namespace wargauge::map {

std::string column_name(int column) {
  constexpr int kLetters = 26;
  return (column < kLetters ? "" : column_name(column / kLetters - 1)) +
         static_cast<char>('A' + column % kLetters);
}

Map::Map(std::vector<Territory> territories, Layout layout)
    : territories_(std::move(territories)),
      layout_(layout),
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

std::vector<Territory> lay_out(Layout layout, const std::vector<Position>& positions) {
  const bool is_hexes = layout == Layout::hexes;
  const std::vector<Position> steps =
      is_hexes ? std::vector<Position>{{-1, -1}, {1, -1}, {-2, 0}, {2, 0}, {-1, 1}, {1, 1}}
               : std::vector<Position>{{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
  std::map<Position, int> numbers;
  for (const Position& position : positions) numbers.emplace(position, numbers.size());
  std::vector<Territory> territories;
  std::map<int, int> earlier_in_row;
  for (const auto& [column, row] : positions) {
    Territory& territory = territories.emplace_back();
    territory.name = column_name(is_hexes ? earlier_in_row[row]++ : column) + std::to_string(row + 1);
    territory.position = {column, row};
    for (const auto& [across, down] : steps) {
      if (const auto next = numbers.find({column + across, row + down}); next != numbers.end())
        territory.borders.push_back(next->second);
    }
  }
  return territories;
}

Map make_grid(int columns, int rows) {
  std::vector<Position> positions(static_cast<std::size_t>(columns) * rows);
  for (int square = 0; square < columns * rows; ++square)
    positions[square] = {square % columns, square / columns};
  return Map(lay_out(Layout::squares, positions), Layout::squares);
}

Map make_hexes(int rings) {
  std::vector<Position> positions;
  for (int row = 0; row <= 2 * rings; ++row) {
    const int indent = std::abs(row - rings);
    for (int column = indent; column <= 4 * rings - indent; column += 2) positions.push_back({column, row});
  }
  return Map(lay_out(Layout::hexes, positions), Layout::hexes);
}

std::vector<Story::Territory> story_map(const Map& map) {
  std::vector<Story::Territory> territories(map.size());
  for (int place = 0; place < map.size(); ++place)
    territories[place] = {map[place].name, map[place].borders, map[place].position,
                          map.layout() == Layout::hexes};
  return territories;
}

}  // namespace wargauge::map
