// Territories and their borders. What a feature means is up to the campaign system.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/file_source.hpp"
#include "io/input_error.hpp"

namespace wargauge::map {

constexpr int kMaxTerritories = 1000;
constexpr std::uintmax_t kLargestMapMb = 1;

struct Territory {
  std::string name;
  std::vector<int> borders;  // by number, from 0; each runs both ways
  std::vector<std::string> features;
  std::string place;          // "FILE:LINE", to quote in a message
  InputPlace origin = place;  // the same, as the place of a mistake
};

class Map {
 public:
  static constexpr int kNoWay = kMaxTerritories;

  explicit Map(std::vector<Territory> territories);

  int size() const { return size_; }
  const Territory& operator[](int territory) const { return territories_[territory]; }
  std::span<const int> borders(int territory) const { return territories_[territory].borders; }

  // The fewest borders to cross, or kNoWay.
  int distance(int from, int to) const { return distances_[from * size_ + to]; }

  // The distance to the territory that is farthest away.
  int remoteness(int territory) const { return remoteness_[territory]; }

 private:
  std::vector<Territory> territories_;
  int size_;
  std::vector<std::int16_t> distances_;
  std::vector<int> remoteness_;
};

// Squares that border on four sides, numbered row by row, and named as a spreadsheet's cells are.
Map make_grid(int columns, int rows);

// From 0: "A" to "Z", then "AA".
std::string column_name(int column);

// The square that takes this one's place when the grid is given half a turn.
inline int opposite(const Map& grid, int square) { return grid.size() - 1 - square; }

// A grid under its columns' letters and beside its rows' numbers. Each square is `width` characters wide.
std::string draw_grid(std::array<int, 2> grid, int width,
                      const std::function<std::string(int square)>& square_text);

// A designer's own map; docs/guide/rule-files.md has the format. It is connected, and its features are among
// `known_features`, which are in lower case. Throws InputError with every mistake and its line.
Map parse_map(const InputFile& file, const std::vector<std::string>& known_features);

}  // namespace wargauge::map
