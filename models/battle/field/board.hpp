// The board is 2,400 paces square: 15 files, each one base (160 paces) wide, by 24 rows of 100 paces. An
// element fills one square.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

namespace wargauge::field {

constexpr int kFiles = 15;
constexpr int kRows = 24;
constexpr int kFileWidth = 160;
constexpr int kRowDepth = 100;

// Squares are numbered with a border all round, so that every square has eight neighbours. A direction is
// what a step adds to the number.
using Square = int;
using Direction = int;
constexpr Direction kEast = 1;
constexpr Direction kNorth = kFiles + 1;
constexpr int kSquares = (kRows + 2) * kNorth + 1;

constexpr Square square_at(int file, int row) { return (row + 1) * kNorth + file + 1; }
constexpr int file_of(Square square) { return static_cast<int>(static_cast<unsigned>(square) % kNorth) - 1; }
constexpr int row_of(Square square) { return static_cast<int>(static_cast<unsigned>(square) / kNorth) - 1; }
constexpr bool is_lengthwise(Direction direction) { return direction == kNorth || direction == -kNorth; }
constexpr Direction right_of(Direction facing) {
  return is_lengthwise(facing) ? facing / kNorth : -facing * kNorth;
}
constexpr int step_length(Direction direction) { return is_lengthwise(direction) ? kRowDepth : kFileWidth; }
constexpr int sign(int number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }

// As a player who faces `forward` counts: files from the left, and rows from the near edge.
constexpr Square square_from(Direction forward, int file, int row) {
  return forward == kNorth ? square_at(file, row) : square_at(kFiles - 1 - file, kRows - 1 - row);
}
constexpr int file_from(Direction forward, Square square) {
  return forward == kNorth ? file_of(square) : kFiles - 1 - file_of(square);
}

// By rows apart, then files apart.
inline constexpr auto kPaces = [] {
  std::array<std::array<std::int16_t, kNorth>, kRows + 1> paces{};
  for (int rows = 0; rows <= kRows; ++rows) {
    int length = rows * kRowDepth;
    for (int files = 0; files < kNorth; ++files) {
      while (length * length < rows * rows * kRowDepth * kRowDepth + files * files * kFileWidth * kFileWidth)
        ++length;
      paces[rows][files] = static_cast<std::int16_t>(length);
    }
  }
  return paces;
}();

// From centre to centre, as a move is measured.
inline int paces(Square from, Square to) {
  return kPaces[std::abs(row_of(from) - row_of(to))][std::abs(file_of(from) - file_of(to))];
}

// Between the nearest edges, as a range is measured.
inline int gap(Square from, Square to) {
  return kPaces[std::max(std::abs(row_of(from) - row_of(to)) - 1, 0)]
               [std::max(std::abs(file_of(from) - file_of(to)) - 1, 0)];
}

// The direction in which `to` mostly lies. They must differ.
inline Direction towards(Square from, Square to) {
  const int rows = row_of(to) - row_of(from);
  const int files = file_of(to) - file_of(from);
  return std::abs(rows) >= std::abs(files) ? sign(rows) * kNorth : sign(files);
}

// What a square holds. They are bits, and add up.
using Ground = std::uint8_t;
constexpr Ground kWoods = 1, kRough = 2, kMarsh = 4, kHill = 8, kRiver = 16, kRoad = 32;
constexpr Ground kWater = 64;  // a lake or the sea
constexpr Ground kWalls = 128;
constexpr Ground kBadGoing = kWoods | kRough | kMarsh;

struct Rectangle {
  Square nearest(Square square) const {
    return square_at(std::clamp(file_of(square), first_file, last_file),
                     std::clamp(row_of(square), first_row, last_row));
  }

  int first_file = 0, last_file = 0, first_row = 0, last_row = 0;
};

}  // namespace wargauge::field
