// Where each player finishes, and how the winner follows from each game that is known to be coming.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "sim/execution.hpp"
#include "sim/system.hpp"
#include "sim/tally.hpp"

namespace wargauge {

// Two players who meet in some round, and are never seen to meet anyone else in it.
struct Fixture {
  int round = 0;  // as History counts them
  int one = 0;    // seats, the lower first
  int other = 0;

  // By the result for `one`: lost, even and won.
  std::array<std::uint64_t, 3> campaigns{};
  std::vector<std::array<std::uint64_t, 3>> win_parts = {};  // of kWinParts, by seat
  bool is_broken = false;                                    // one of them has met someone else after all

  friend auto members_of(Fixture& game) {
    return std::tie(game.round, game.one, game.other, game.campaigns, game.win_parts, game.is_broken);
  }
};

struct Outlook {
  std::uint64_t campaigns = 0;
  GroupSums campaigns_by_group{};
  std::vector<std::vector<GroupSums>>
      places;                     // by seat, and by place from 0; those who tie share their places
  std::vector<Fixture> fixtures;  // in order of play
};

// Of the same campaigns as a Batch's. It does not depend on the threads or the crew.
Outlook survey_outlook(const Campaign& campaign, std::uint64_t seed, std::uint64_t campaigns,
                       const Execution& execution);

}  // namespace wargauge
