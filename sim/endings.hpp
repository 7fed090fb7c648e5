// What ends a campaign, who goes out of it and who wins it, as far as holdings tell. It is learnt by watching
// the first real campaigns, so that made-up ones can end as they do.
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "sim/block_player.hpp"

namespace wargauge {

using Holdings = std::array<double, kMaxPlayers>;  // by seat

class Endings {
 public:
  // From at least one block.
  explicit Endings(std::span<const PlayedBlock> opening);

  // Whether real campaigns stop at such holdings, as a race does at its target, or a war when one side is
  // left.
  bool is_over(const Holdings& holdings) const;

  // Whether real players who hold so much are out for good.
  bool is_out(double held) const { return held < in_play_.low || held > in_play_.high; }
  bool has_out_line() const { return in_play_.low != -HUGE_VAL || in_play_.high != HUGE_VAL; }

  // A real campaign's, without any closing prize. That follows from who has won, and is no round's luck.
  Holdings last_holdings(const History& history, int lane) const;

  // The share of the win that real campaigns give to a player whose last holdings are in that place. It is 0
  // or an equal share of the lead unless, say, a play-off follows, or the fewest points win.
  double share_of_win(const Holdings& holdings, int player) const {
    return shares_[place_of(holdings, player)];
  }

 private:
  struct Span {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    void add(double amount);
  };

  // What a finishing line may be drawn in: the most, the lead, the least and the second most. The last two
  // are negated, so that each passes its line by rising.
  using Reaches = std::array<double, 4>;

  void find_prize(std::span<const PlayedBlock> opening);
  void find_out_line(std::span<const PlayedBlock> opening);
  void find_finishing_line(std::span<const PlayedBlock> opening);
  void find_shares(std::span<const PlayedBlock> opening);

  Reaches reaches_of(const Holdings& holdings) const;
  Holdings with_plain_last_round(const History& history, int lane) const;
  std::size_t place_of(const Holdings& holdings, int player) const;

  int players_;
  int longest_ = 0;
  bool has_prize_ = false;
  Span plain_change_;  // in a player's holdings, in rounds other than the last
  Span in_play_ = {-HUGE_VAL, HUGE_VAL};
  std::size_t reach_ = 0;
  double line_ = HUGE_VAL;
  std::vector<double> shares_;  // by the number of players ahead, and then of those level
};

}  // namespace wargauge
