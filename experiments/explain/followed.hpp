// Campaigns in which one player's first battle is forced, and that player is followed to the end.
#pragma once

#include <optional>

#include "sim/endings.hpp"
#include "sim/system.hpp"

namespace wargauge {

// The measures that are added, after the campaign's own. All but the first count only forced campaigns.
struct Followed {
  enum Outcome { forced_rate, next_battle_win_rate, top_rate, elimination_rate, final_holdings, kOutcomes };

  explicit Followed(const Shape& unforced);

  int outcome(int which) const { return first + which; }

  // At the start of a round so many after that of the battle, from 1 to `horizon`, if the campaign has one.
  int condition(int rounds_later) const { return first + kOutcomes + 2 * (rounds_later - 1); }
  int holdings(int rounds_later) const { return condition(rounds_later) + 1; }

  // After those. The last four come from the first campaigns only, and only if there are Endings to go by.
  enum More {
    win_rate,
    loose_rate,
    placed_win_rate,   // that the last holdings alone would give
    spliced_win_rate,  // the same, if the later rounds are taken from campaigns that were not forced
    placed_top_rate,
    spliced_top_rate,
  };
  int more(More which) const { return condition(horizon + 1) + which; }

  int first;
  int horizon;
};

std::unique_ptr<const Campaign> follow(std::unique_ptr<const Campaign> campaign, int seat,
                                       Result first_battle, std::optional<Endings> endings = std::nullopt);

}  // namespace wargauge
