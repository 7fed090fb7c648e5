// What ends a campaign, and who then wins it, as far as holdings tell. It is learnt by watching the first
// real campaigns, so that made-up ones can end as they do.
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "sim/block_player.hpp"

namespace wargauge {

using Amounts = std::span<const double>;  // by seat

class Endings {
 public:
  // From at least one block.
  explicit Endings(std::span<const PlayedBlock> opening);

  // Whether real campaigns stop at such holdings, as a race does at its target, or a war when a side has
  // nothing.
  bool is_finishing_line(Amounts holdings) const;

  // The share of the win that real campaigns give to a player who ends in that place. It is 0 or an equal
  // share of the lead unless, say, a play-off follows, or the fewest points win.
  double share_of_win(Amounts holdings, int player) const;

 private:
  // What a finishing line may be drawn in: the most, the lead, the least and the second most. The last two
  // are negated, so that each passes its line by rising.
  using Reaches = std::array<double, 4>;
  struct Finish {
    Reaches reaches;
    int rounds;
  };
  struct Place {
    double wins = 0;
    double players = 0;
  };

  static Reaches reaches_of(Amounts holdings);
  static Finish watch(const History& history, int lane, Reaches& furthest_in_play,
                      std::vector<Place>& places);
  void find_finishing_line(const std::vector<Finish>& finishes, const Reaches& furthest_in_play);

  std::size_t reach_ = 0;
  double line_ = HUGE_VAL;
  std::vector<double> shares_;  // by the number of players ahead, and then of those level
};

}  // namespace wargauge
