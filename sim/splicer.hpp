// The baseline for spirals and snowballing, which needs no help from the rules. A made-up campaign takes each
// round (its results and changes in holdings, seat for seat) from a different real campaign of a block. So
// nothing carries over by any route, and each seat's skill stays.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "sim/endings.hpp"

namespace wargauge {

class Splicer {
 public:
  // A campaign's form and standings, real or made up.
  struct Career {
    Holdings holdings;
    std::array<Result, kMaxPlayers> opening;  // the first round fought
    std::array<Result, kMaxPlayers> latest;
    int after_loss = 0;  // rounds fought
    int repeated = 0;    // those lost
  };

  // Rounds are taken from the first `lanes` campaigns of `donors`. Both arguments must outlive it.
  Splicer(const Endings& endings, const History& donors, int lanes);

  // One that begins with the first `rounds` of a real campaign. Each odd `stride` makes a different one.
  Career splice(const History& real, int lane, int rounds, int stride = 1) const;

  double share_of_win(const Career& career, int player) const {
    return endings_.share_of_win(career.holdings, player);
  }
  bool is_top(const Career& career, int player) const;

  // These add to the common measures that serve the verdict: of the donors themselves, and of campaigns that
  // are made up from them. Those go to their own lanes, unless one is named for them all.
  void score_real(Scores& scores) const;
  void score_made_up(Scores& scores, std::optional<int> one_lane = {}) const;

 private:
  Career follow(const History& real, int lane, int rounds) const;
  int next_place(int place, int playing, const auto& suits) const;
  bool add_round(Career& career, int round, int place, int playing) const;
  void score_openings(const Career& career, int first_measure, int lane, double weight, Scores& scores) const;

  const Endings& endings_;
  const History& donors_;
  int players_;
  int lanes_;
  std::array<int, kBlock> longest_first_{};  // lanes
  std::bitset<kBlock> ran_out_of_time_;      // and did not reach a finishing line
  std::array<Holdings, kBlock> last_holdings_;
};

}  // namespace wargauge
