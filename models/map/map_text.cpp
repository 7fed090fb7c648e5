// Draws squares and hexes as text.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/text.hpp"
#include "models/map/map.hpp"

namespace wargauge::map {
namespace {

constexpr int kGridMargin = 5;

int letters_in(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

// Each row takes two lines: its hexes' names, and their texts.
std::string draw_hexes(const Map& map, const std::vector<std::string>& texts, int half_width) {
  std::map<int, std::array<std::string, 2>> rows;
  for (int hex = 0; hex < map.size(); ++hex) {
    const auto [column, row] = map[hex].position.value_or(Position());
    for (const int part : {0, 1}) {
      std::string& line = rows[row][part];
      const std::string& words = part == 0 ? map[hex].name : texts[hex];
      line.append(1 + (column + 1) * half_width - (letters_in(words) + 1) / 2 - letters_in(line), ' ');
      line += words;
    }
  }
  std::string drawing;
  for (const auto& row : rows) {
    for (const std::string& line : row.second)
      drawing += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return drawing;
}

}  // namespace

std::string draw_grid(std::array<int, 2> grid, int width,
                      const std::function<std::string(int square)>& square_text) {
  const auto [columns, rows] = grid;
  std::string text;
  for (int row = -1; row < rows; ++row) {
    text += row < 0 ? std::string(kGridMargin, ' ') : fmt::format("{:3}  ", row + 1);
    for (int column = 0; column < columns; ++column)
      text +=
          fmt::format("{:{}}", row < 0 ? column_name(column) : square_text(row * columns + column), width);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string draw_map(const Map& map, const std::function<std::string(int territory)>& text) {
  if (map.layout() == Layout::freehand) return "";
  std::vector<std::string> texts;
  std::array<int, 2> size{};
  int width = 0;
  for (int place = 0; place < map.size(); ++place) {
    const auto [column, row] = map[place].position.value_or(Position());
    size = {std::max(size[0], column + 1), std::max(size[1], row + 1)};
    width =
        std::max({width, letters_in(texts.emplace_back(text(place))) + 2, letters_in(map[place].name) + 1});
  }
  const auto fits = [](std::int64_t letters) { return letters <= static_cast<std::int64_t>(kLineWidth); };
  if (map.layout() == Layout::hexes) {
    const int half_width = (width + 1) / 2;
    return fits(std::int64_t{size[0] + 1} * half_width) ? draw_hexes(map, texts, half_width) : "";
  }
  if (!fits(kGridMargin + std::int64_t{size[0]} * width - 2)) return "";
  std::vector<std::string> squares(static_cast<std::size_t>(size[0]) * size[1]);
  for (int place = 0; place < map.size(); ++place) {
    const auto [column, row] = map[place].position.value_or(Position());
    squares[row * size[0] + column] = texts[place];
  }
  return draw_grid(size, width, [&squares](int square) { return squares[square]; });
}

}  // namespace wargauge::map
