// What a log can tell at all, judged from who met whom and who beat whom.
#pragma once

#include <vector>

#include "analysis/fit/game_log.hpp"

namespace wargauge {

using PlayerGroup = std::vector<int>;

struct Schedule {
  std::vector<PlayerGroup> groups;  // that no game links, the largest first

  // Whether other values of the skills would explain just the same results.
  bool edge_is_confounded = false;
  bool strength_is_confounded = false;  // with the skills, or with the edge if there is one
};

Schedule examine_schedule(const GameLog& log, bool with_edge);

// Some players who won every game against the others; empty if there are none. For a log of one group.
PlayerGroup invincible_players(const GameLog& log);

}  // namespace wargauge
