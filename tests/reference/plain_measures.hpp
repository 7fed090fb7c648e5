// The core measures, written straight from docs/reference/methods.md, to check the lane code by.
#pragma once

#include <vector>

#include "sim/serial_worker.hpp"

namespace wargauge::reference {

// One campaign.
struct Story {
  int players = 0;
  std::vector<Standing> standings;  // round by round, then player by player
  bool cut_short = false;
  std::vector<int> named_winners = {};

  int rounds() const { return static_cast<int>(standings.size()) / players; }
  const Standing& at(int round, int player) const { return standings[round * players + player]; }
};

// One campaign's part in each sum.
struct Sums {
  explicit Sums(const SumIndex& numbering) : index(numbering), values(numbering.size()) {}

  void count(int measure, double amount, double cases = 1) {
    values[SumIndex::numerator(measure)] += amount;
    values[SumIndex::denominator(measure)] += cases;
  }
  void count_if(int measure, bool happened) { count(measure, happened ? 1 : 0); }

  SumIndex index;
  std::vector<double> values;
};

// All but the battle measures, and those of winning.
void measure_story(const Story& story, const Thresholds& thresholds, Sums& sums);

void measure_wins(const Story& story, Sums& sums);

}  // namespace wargauge::reference
