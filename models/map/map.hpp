// Territories and their borders. What a feature means is up to the campaign system.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/file_source.hpp"
#include "io/input_error.hpp"
#include "sim/story.hpp"

namespace wargauge::map {

constexpr int kMaxTerritories = 1000;
constexpr int kMostRings = 17;  // of hexes, within that
constexpr std::uintmax_t kLargestMapMb = 1;

enum class Layout { freehand, squares, hexes };

// A column and a row, from the top left. Hexes lie in rows, and their columns count half hexes.
using Position = std::array<int, 2>;

struct Territory {
  std::string name;
  std::vector<int> borders;  // by number, from 0; each runs both ways
  std::vector<std::string> features;
  std::string place;          // "FILE:LINE", to quote in a message
  InputPlace origin = place;  // the same, as the place of a mistake
  std::optional<Position> position = std::nullopt;
};

class Map {
 public:
  static constexpr int kNoWay = kMaxTerritories;

  // Squares and hexes must all have positions.
  explicit Map(std::vector<Territory> territories, Layout layout = Layout::freehand);

  Layout layout() const { return layout_; }
  int size() const { return size_; }
  const Territory& operator[](int territory) const { return territories_[territory]; }
  std::span<const int> borders(int territory) const { return territories_[territory].borders; }

  // The fewest borders to cross, or kNoWay.
  int distance(int from, int to) const { return distances_[from * size_ + to]; }
  std::span<const std::int16_t> distances_from(int territory) const {
    return std::span(distances_).subspan(territory * size_, size_);
  }

  // The distance to the territory that is farthest away.
  int remoteness(int territory) const { return remoteness_[territory]; }

 private:
  std::vector<Territory> territories_;
  Layout layout_;
  int size_;
  std::vector<std::int16_t> distances_;
  std::vector<int> remoteness_;
};

// Squares that border on four sides, numbered row by row, and named as a spreadsheet's cells are.
Map make_grid(int columns, int rows);

// Rings of hexes round a centre, numbered row by row. "C2" is the third hex of the second row.
Map make_hexes(int rings);

constexpr int hexes_within(int rings) { return 1 + 3 * rings * (rings + 1); }

// Squares or hexes, with their names and borders. The positions are in the order of reading.
std::vector<Territory> lay_out(Layout layout, const std::vector<Position>& positions);

// From 0: "A" to "Z", then "AA".
std::string column_name(int column);

// What takes this one's place when a whole grid, or rings of hexes, are given half a turn.
inline int opposite(const Map& grid, int square) { return grid.size() - 1 - square; }

// Of a whole grid that is at least 2 by 2, or of rings of hexes.
inline bool is_corner(const Map& map, int territory) {
  return map.borders(territory).size() == (map.layout() == Layout::hexes ? 3U : 2U);
}

std::vector<Story::Territory> story_map(const Map& map);

// Lines that show each square's or hex's text in its place. Empty for any other map, or one too wide to
// print.
std::string draw_map(const Map& map, const std::function<std::string(int territory)>& text);

// A grid under its columns' letters and beside its rows' numbers. Each square is `width` characters wide.
std::string draw_grid(std::array<int, 2> grid, int width,
                      const std::function<std::string(int square)>& square_text);

// A designer's own map; docs/guide/rule-files.md has the format. It is connected, and its features are among
// `known_features`, which are in lower case. Throws InputError with every mistake and its line.
Map parse_map(const InputFile& file, const std::vector<std::string>& known_features);

// Gives the feature that a word in a map file stands for, or throws InputError.
using FeatureReader = std::function<std::string(const std::string& word)>;

// The same, for rules that have no fixed list of features.
Map parse_map_with(const InputFile& file, const FeatureReader& read_feature);

}  // namespace wargauge::map
