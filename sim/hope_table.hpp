// How often players go on to win the campaign, by the round and by their gap to the best rival as it begins.
// The games that are begun with no real hope are read off it. docs/reference/methods.md has the reasoning.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "sim/history.hpp"
#include "sim/sampling.hpp"

namespace wargauge {

// A player has no real hope with under this share of an even chance.
constexpr double kHopelessShare = 0.1;

// The campaigns that are counted, kProfiledCampaigns in all: the first few thousand, and then one run of
// kGroups in every `stride`.
struct HopeSample {
  bool has(std::uint64_t campaign) const;
  std::uint64_t end() const;                           // of the last that is counted
  std::uint64_t among(std::uint64_t campaigns) const;  // how many of the first so many

  int stride = 1;
};

struct HopelessGames {
  std::array<double, kSets> games{};  // one for each player who fights in a round
  std::array<double, kSets> hopeless{};
  double maybe_not = 0;  // of the hopeless, those whose chance is too near the line to be sure
  double maybe_too = 0;  // likewise, of the rest
};

// Its counts are whole numbers, so they add up in any order.
class HopeTable {
 public:
  // `win_parts` are by player. If the campaigns were under way before the History began, each seat's gap in
  // the first round is its own; otherwise all start level.
  void add(const History& history, int lanes, std::span<const Row> win_parts, bool was_under_way);
  void add(const HopeTable& other);

  bool is_empty() const { return stages_.empty(); }
  HopelessGames judge(int players) const;

  friend auto members_of(HopeTable& table) { return std::tie(table.stages_); }

  // By set: the games, above the parts of a win that came of them.
  using Cell = std::array<std::uint64_t, kSets>;

  // A round, or several late ones.
  struct Stage {
    Cell& at(int band);

    friend auto members_of(Stage& stage) { return std::tie(stage.cell_numbers, stage.cells); }

    std::vector<std::uint16_t> cell_numbers;  // from 1, by band of gaps; 0 for a band that has not been seen
    std::vector<Cell> cells;
  };

 private:
  std::vector<Stage> stages_;
};

}  // namespace wargauge
