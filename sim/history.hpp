#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/block.hpp"

namespace wargauge {

// A player's round, by the balance of that player's battles in it.
enum class Result : std::int16_t { idle, lost, even, won };

// The same battle, as the other side sees it.
inline Result reversed(Result result) {
  if (result == Result::even) return result;
  return result == Result::won ? Result::lost : Result::won;
}

// One player's round, as History holds it.
struct Standing {
  int condition = 0;
  Result result = Result::idle;
  int holdings = 0;
  bool out = false;
};

struct PlayerRound {
  Row condition;  // at the round's start, 0 to kMaxAmount
  Row result;     // a Result
  Row holdings;   // at its end, 0 to kMaxAmount
  Row out;        // at its end, 0 or 1
};

// What happened in a block of campaigns: all that the core measures are computed from. Only real players
// appear in it.
//
// Campaigns may differ in length. From its end to the end of the block's longest, a campaign's players
// are idle, and keep their last holdings and `out`.
class History {
 public:
  // Memory is left untouched until a round is written, so a generous `max_rounds` costs nothing.
  History(int players, int max_rounds)
      : players_(players),
        max_rounds_(max_rounds),
        entries_(new PlayerRound[static_cast<std::size_t>(players) * max_rounds]) {}

  int players() const { return players_; }
  int max_rounds() const { return max_rounds_; }

  // Rounds count from 0.
  PlayerRound& at(int round, int player) { return entries_[round * players_ + player]; }
  const PlayerRound& at(int round, int player) const { return entries_[round * players_ + player]; }

  // One campaign's, by player.
  std::vector<Standing> standings(int round, int lane) const {
    std::vector<Standing> all(players_);
    for (int player = 0; player < players_; ++player) {
      const PlayerRound& entry = at(round, player);
      all[player] = {entry.condition[lane], static_cast<Result>(entry.result[lane]), entry.holdings[lane],
                     entry.out[lane] != 0};
    }
    return all;
  }

  Row rounds{};     // each campaign's length: 1 or more, in every lane
  Row cut_short{};  // 1 where play was stopped at kMaxRounds

 private:
  int players_;
  int max_rounds_;
  std::unique_ptr<PlayerRound[]> entries_;  // NOLINT(modernize-avoid-c-arrays): a vector would fill them
};

}  // namespace wargauge
