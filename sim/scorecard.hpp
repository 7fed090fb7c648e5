#pragma once

#include <vector>

#include "sim/history.hpp"

namespace wargauge {

// What a forecast needs of one campaign, beyond its History. It comes empty, and only if the Block asks.
struct Scorecard {
  struct Game {
    int round = 0;  // as History counts them
    int attacker = 0;
    int defender = 0;
    Result result = Result::idle;  // the attacker's
  };

  std::vector<Game> games;  // those that were played: no byes or forfeits

  // By seat, if the system has a finishing order of its own: how many finish ahead. Otherwise the winners
  // come first, and then whoever holds most among those who are not out.
  std::vector<int> players_ahead;
};

}  // namespace wargauge
