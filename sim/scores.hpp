#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sim/block.hpp"
#include "sim/history.hpp"
#include "sim/measures.hpp"

namespace wargauge {

// A win is counted in this many parts, so that up to 12 players can share it exactly in whole numbers.
constexpr int kWinParts = 27720;

// Numbers the sums that are kept: two for each of the Shape's measures, and one for each measure of each
// seat. Those that version 1.0.0 lacked come last, so that the sums in its journals keep their places.
struct SumIndex {
  int measures = 0;
  int players = 0;
  std::uint64_t sampled_battles = 0;    // that the campaigns draw on, if any; see sampling.hpp
  std::vector<Possible> possible = {};  // by measure, if anything is known
  Possible possible_holdings = {};
  int rounds_played = 0;  // as in the Shape
  bool can_anyone_leave = false;
  int leader_at_start = -1;  // or nobody
  int hope_stride = 1;

  static int numerator(int measure) { return 2 * measure; }
  static int denominator(int measure) { return 2 * measure + 1; }
  int first_added() const { return 2 * measures + players * seat::kCount; }
  int size() const { return first_added() + players + 2 * common::kCount; }

  int of_seat(int player, int measure) const {
    return measure == seat::win_rate ? first_added() + player
                                     : 2 * measures + player * seat::kCount + measure;
  }

  // Its numerator; the denominator is next.
  int of_common(int measure) const { return first_added() + players + 2 * measure; }

  bool is_in_win_parts(int sum) const {
    return (sum >= first_added() && sum <= of_common(common::win_after_opening_win)) ||
           sum == of_common(common::win_after_opening_loss);
  }

  // Every measure has a place: the Shape's, then the common ones that are listed, then each seat's in turn.
  int place_of(common::Index measure) const { return measures + measure; }
  int place_of(int player, int measure) const {
    return measures + common::kListed + player * seat::kAll + measure;
  }

  // The numerator and the denominator of the measure in that place.
  std::pair<int, int> sums_at(int place) const {
    if (place < measures) return {numerator(place), denominator(place)};
    const int of_seats = place - place_of(0, 0);
    if (of_seats < 0) return {of_common(place - measures), of_common(place - measures) + 1};
    return {of_seat(of_seats / seat::kAll, of_seats % seat::kAll), denominator(core::rounds)};
  }
};

// A thread's running sums, one per lane, on their way to a Tally.
class Scores {
 public:
  explicit Scores(SumIndex index)
      : index_(std::move(index)), whole_(index_.size()), real_(index_.size()), win_parts_(index_.players) {}

  const SumIndex& index() const { return index_; }

  // By player: their parts of the win, in the block that was scored last.
  std::span<Row> win_parts() { return win_parts_; }

  // For lane code. One campaign may add at most `campaign_limit` to a sum.
  WordRow& numerator(int measure) { return whole_[SumIndex::numerator(measure)]; }
  WordRow& denominator(int measure) { return whole_[SumIndex::denominator(measure)]; }
  WordRow& of_seat(int player, int measure) { return whole_[index_.of_seat(player, measure)]; }
  WordRow& common_numerator(int measure) { return whole_[index_.of_common(measure)]; }
  WordRow& common_denominator(int measure) { return whole_[index_.of_common(measure) + 1]; }

  // For systems that play one campaign at a time, with no limit.
  void observe(int measure, int lane, double value, double cases = 1) {
    real_[SumIndex::numerator(measure)][lane] += value;
    real_[SumIndex::denominator(measure)][lane] += cases;
  }

  void observe_common(int measure, int lane, double value, double cases = 1) {
    real_[index_.of_common(measure)][lane] += value;
    real_[index_.of_common(measure) + 1][lane] += cases;
  }

  // For lane code that observes: the numerator's row, and the denominator's.
  std::span<RowOf<double>, 2> real_sums(int measure) { return real_pair(SumIndex::numerator(measure)); }
  std::span<RowOf<double>, 2> real_common_sums(int measure) { return real_pair(index_.of_common(measure)); }
  RowOf<double>& real_of_seat(int player, int measure) { return real_[index_.of_seat(player, measure)]; }

  double total(int sum, int lane) const {
    const double whole = whole_[sum][lane];
    return (index_.is_in_win_parts(sum) ? whole / kWinParts : whole) + real_[sum][lane];
  }

  void clear() {
    for (WordRow& row : whole_) row.fill(0);
    for (RowOf<double>& row : real_) row.fill(0);
  }

  static std::uint64_t campaign_limit(int players, int rounds) {
    return static_cast<std::uint64_t>(kMaxAmount) * players * (players > rounds ? players : rounds);
  }

 private:
  std::span<RowOf<double>, 2> real_pair(int first) { return std::span(real_).subspan(first).first<2>(); }

  SumIndex index_;
  std::vector<WordRow> whole_;
  std::vector<RowOf<double>> real_;
  std::vector<Row> win_parts_;
};

// Adds a block's core and per-seat measures to `scores`; all but the battle measures, which need more
// than a History holds. docs/reference/methods.md defines them.
void score_block(const History& history, const Thresholds& thresholds, Scores& scores);

// The part of that which the rows of an exact History cannot give: measures of amounts, and not of their
// order.
void score_exact_amounts(const History& history, const Thresholds& thresholds, Scores& scores);

}  // namespace wargauge
