// How well a log pins down the gap in skill of each of its matchups.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "analysis/fit/game_log.hpp"

namespace wargauge {

// By Gaussian belief propagation, whose cost grows only with the number of matchups. It is exact where
// meetings form no loop, and close wherever opponents are well mixed.
class GapVariances {
 public:
  explicit GapVariances(const GameLog& log);

  // `information` is what each matchup's own games say of its gap. That and `prior` are 1 / variance.
  void update(std::span<const double> information, double prior);

  double of_matchup(std::size_t matchup) const;

  // By player: the share of what is known of a skill that comes from the games, and not from the prior.
  std::vector<double> shares_learnt() const;

 private:
  // Two players who met, whoever attacked.
  struct Link {
    std::array<int, 2> players;
    double information = 0;
    std::array<double, 2> told = {};  // what it adds to each one's precision
  };

  double variance_without(const Link& link, std::size_t side) const;

  std::vector<Link> links_;
  std::vector<int> link_of_;    // by matchup; -1 for a mirror match
  std::vector<double> learnt_;  // by player: the sum of what its links tell it
  double prior_ = 1;
};

}  // namespace wargauge
