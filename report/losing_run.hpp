// The longest run of losses in one campaign.
#pragma once

#include <optional>
#include <vector>

#include "sim/history.hpp"

namespace wargauge {

struct LosingRun {
  int seat = 0;
  int losses = 0;
  int first = 0;  // rounds, from 1
  int last = 0;
};

// None unless it has at least so many. Idle rounds are passed over.
inline std::optional<LosingRun> find_losing_run(const std::vector<const std::vector<ExactStanding>*>& rounds,
                                                int players, int least) {
  std::optional<LosingRun> longest;
  for (int seat = 0; seat < players; ++seat) {
    LosingRun run{seat};
    for (int round = 1; round <= std::ssize(rounds); ++round) {
      const Result result = (*rounds[round - 1])[seat].result;
      if (result == Result::idle) continue;
      run = {seat, result == Result::lost ? run.losses + 1 : 0, run.losses == 0 ? round : run.first, round};
      if (run.losses >= (longest ? longest->losses + 1 : least)) longest = run;
    }
  }
  return longest;
}

}  // namespace wargauge
