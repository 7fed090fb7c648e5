#include "models/battle/field/rules.hpp"

#include <cmath>

namespace wargauge::field {
namespace {

constexpr int kDeploymentRows = 6;

class Landscaper {
 public:
  Landscaper(Battle& battle, DiceStream& dice) : battle_(battle), dice_(dice) {}

  void lay(const Battlefield& field) {
    scatter(field.hills, kHill);
    scatter(field.rough, kRough);
    scatter(field.woods, kWoods);
    scatter(field.marshes, kMarsh);
    for (int left = count(field.rivers); left > 0; --left) dig_river();
    for (int left = count(field.lakes); left > 0; --left)
      paint(between(0, kFiles - 2), 2, kDeploymentRows, kRows - kDeploymentRows, 3, kWater);
    const bool sea_on_left = pick(dice_, 2) == 0;
    for (int sea = 0, seas = std::min(count(field.seas), 2); sea < seas; ++sea)
      cover(sea_on_left == (sea == 0) ? 0 : kFiles - 1, 0, 1, kRows, kWater);
    const int roads = count(field.roads);
    battle_.rules.house.built_up_area ? build_town(roads, !sea_on_left) : build_stronghold(roads);
  }

 private:
  int between(int low, int high) { return low + pick(dice_, high - low + 1); }
  int count(double number) { return static_cast<int>(number + roll_fraction(dice_)); }
  Ground& at(int file, int row) { return battle_.ground[square_from(battle_.forward(kDefender), file, row)]; }

  void cover(int file, int row, int files, int rows, Ground kind) {
    for (int up = 0; up < rows; ++up) {
      for (int across = 0; across < files; ++across) at(file + across, row + up) = kind;
    }
  }

  // Somewhere from `first_row` up to `end_row`.
  void paint(int file, int files, int first_row, int end_row, int rows, Ground kind) {
    cover(file, between(first_row, end_row - rows), files, rows, kind);
  }

  void scatter(double number, Ground kind) {
    for (int left = count(number); left > 0; --left) {
      const int files = between(2, 3);
      const int rows = between(3, 5);
      paint(between(0, kFiles - files), files, 0, kRows, rows, kind);
    }
  }

  void dig_river() {
    if (pick(dice_, 2) == 0) return cover(between(2, kFiles - 3), 0, 1, kRows, kRiver);
    paint(0, kFiles, kDeploymentRows + 1, kRows - kDeploymentRows - 1, 1, kRiver);
  }

  // From one player's edge to the other's, by fords and causeways.
  void lay_road(int file) {
    for (int row = 0; row < kRows; ++row)
      at(file, row) = static_cast<Ground>((at(file, row) & ~kWater) | kRoad);
  }

  // 320 by 200 paces, on the defender's edge.
  void build_stronghold(int roads) {
    for (; roads > 0; --roads) lay_road(between(2, kFiles - 3));
    build_walls(battle_, between(5, kFiles - 7), 0, 2, 2);
  }

  // 480 by 400 paces, wholly within 900 of the defender's edge and of one flank. Every road touches it.
  void build_town(int roads, bool on_left) {
    constexpr int kTownFiles = 3;
    constexpr int kTownRows = 4;
    constexpr int kWithin = 900;
    const int inset = between(0, kWithin / kFileWidth - kTownFiles);
    const int file = on_left ? inset : kFiles - kTownFiles - inset;
    for (; roads > 0; --roads) lay_road(file + pick(dice_, kTownFiles));
    build_walls(battle_, file, between(0, kWithin / kRowDepth - kTownRows), kTownFiles, kTownRows);
  }

  Battle& battle_;
  DiceStream& dice_;
};

void soak(Battle& battle, Square square) {
  if (!battle.has(square, kWoods | kRough) || battle.has(square, kMarsh)) return;
  battle.ground[square] |= kMarsh;
  for (const Direction direction : {kNorth, kEast, -kNorth, -kEast}) soak(battle, square + direction);
}

// The house rule: woods and rough that touch an edge, water or a marsh are marsh as well.
void spread_marsh(Battle& battle) {
  for (Square square = 0; square < kSquares; ++square) {
    if (!battle.has(square, kWoods | kRough)) continue;
    for (const Direction direction : {kNorth, kEast, -kNorth, -kEast}) {
      if (battle.occupants[square + direction] == kEdge ||
          battle.has(square + direction, kWater | kRiver | kMarsh))
        soak(battle, square);
    }
  }
}

}  // namespace

void lay_terrain(Battle& battle, const Battlefield& battlefield, DiceStream& dice) {
  Landscaper(battle, dice).lay(battlefield);
  if (battle.rules.house.water_lurkers) spread_marsh(battle);
}

void build_walls(Battle& battle, int file, int row, int files, int rows) {
  const Square one = square_from(battle.forward(kDefender), file, row);
  const Square other = square_from(battle.forward(kDefender), file + files - 1, row + rows - 1);
  const Rectangle& area = battle.walls.area = {file_of(std::min(one, other)), file_of(std::max(one, other)),
                                               row_of(std::min(one, other)), row_of(std::max(one, other))};
  for (int up = area.first_row; up <= area.last_row; ++up) {
    for (Square square = square_at(area.first_file, up); square <= square_at(area.last_file, up); ++square) {
      battle.ground[square] = static_cast<Ground>((battle.ground[square] & kRoad) | kWalls);
      battle.occupants[square] = kWall;
    }
  }
  battle.walls.keeper.square = square_from(battle.forward(kDefender), file + files / 2, row + rows / 2);
}

}  // namespace wargauge::field
