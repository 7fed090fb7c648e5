#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sim/block.hpp"
#include "sim/history.hpp"
#include "sim/measures.hpp"

namespace wargauge {

// Numbers the sums that are kept: two for each measure, then one for each measure of each seat.
struct SumIndex {
  int measures = 0;
  int players = 0;
  std::uint64_t sampled_battles = 0;    // that the campaigns draw on, if any; see sampling.hpp
  std::vector<Possible> possible = {};  // by measure, if anything is known
  Possible possible_holdings = {};

  static int numerator(int measure) { return 2 * measure; }
  static int denominator(int measure) { return 2 * measure + 1; }
  int of_seat(int player, int measure) const { return 2 * measures + player * seat::kCount + measure; }
  int size() const { return 2 * measures + players * seat::kCount; }
};

// A thread's running sums, one per lane, on their way to a Tally.
class Scores {
 public:
  explicit Scores(SumIndex index) : index_(std::move(index)), whole_(index_.size()), real_(index_.size()) {}

  // For lane code. One campaign may add at most `campaign_limit` to a sum.
  WordRow& numerator(int measure) { return whole_[SumIndex::numerator(measure)]; }
  WordRow& denominator(int measure) { return whole_[SumIndex::denominator(measure)]; }
  WordRow& of_seat(int player, int measure) { return whole_[index_.of_seat(player, measure)]; }

  // For systems that play one campaign at a time, with no limit.
  void observe(int measure, int lane, double value, double cases = 1) {
    real_[SumIndex::numerator(measure)][lane] += value;
    real_[SumIndex::denominator(measure)][lane] += cases;
  }

  double total(int sum, int lane) const { return whole_[sum][lane] + real_[sum][lane]; }

  void clear() {
    for (WordRow& row : whole_) row.fill(0);
    for (RowOf<double>& row : real_) row.fill(0);
  }

  static std::uint64_t campaign_limit(int players, int rounds) {
    return static_cast<std::uint64_t>(kMaxAmount) * players * (players > rounds ? players : rounds);
  }

 private:
  SumIndex index_;
  std::vector<WordRow> whole_;
  std::vector<RowOf<double>> real_;
};

// Adds a block's core and per-seat measures to `scores`; all but the battle measures, which need more
// than a History holds. docs/reference/methods.md defines them.
void score_block(const History& history, const Thresholds& thresholds, Scores& scores);

}  // namespace wargauge
