#pragma once

#include <bitset>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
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

// The same, for amounts that may be fractions, negative or large.
struct ExactStanding {
  double condition = 0;  // not a number, if the system does not know it
  Result result = Result::idle;
  double holdings = 0;
  bool out = false;
};

// Whether a Row can hold it just as it is.
inline bool is_plain_amount(double amount) {
  return amount >= 0 && amount <= kMaxAmount && amount == static_cast<int>(amount);
}

// By more than rounding, so that 0.1 + 0.2 is level with 0.3.
constexpr double kLeastRounding = 1e-10;
constexpr double kRoundingShare = 1e-13;
inline bool exceeds(double one, double other) {
  return one - other > kLeastRounding + kRoundingShare * std::abs(one);
}

using Winners = std::bitset<kMaxPlayers>;  // by seat; they share the win

inline double share_among(const Winners& winners, int player) {
  return winners[player] ? 1 / static_cast<double>(winners.count()) : 0;
}

struct PlayerRound {
  Row condition;  // at the round's start, 0 to kMaxAmount
  Row result;     // a Result
  Row holdings;   // at its end, 0 to kMaxAmount
  Row out;        // at its end, 0 or 1
};

// One player's amounts in a round, where they may be fractions, negative or large.
struct ExactRound {
  RowOf<double> condition;
  RowOf<double> holdings;
};

// What happened in a block of campaigns: all that the core measures are computed from. Only real players
// appear in it.
//
// Campaigns may differ in length. From its end to the end of the block's longest, a campaign's players
// are idle, and keep their last holdings and `out`.
//
// The winner is whoever holds most among those who are not out, unless the system names one.
class History {
 public:
  // Memory is left untouched until a round is written, so a generous `max_rounds` costs only addresses.
  History(int players, int max_rounds)
      : named_winners(players),
        players_(players),
        max_rounds_(max_rounds),
        entries_(new PlayerRound[static_cast<std::size_t>(players) * max_rounds]) {}

  // A copy with room for just the rounds that were played. WebAssembly has few addresses to spare.
  History trimmed() const;

  int players() const { return players_; }
  int max_rounds() const { return max_rounds_; }

  // Rounds count from 0.
  PlayerRound& at(int round, int player) { return entries_[round * players_ + player]; }
  const PlayerRound& at(int round, int player) const { return entries_[round * players_ + player]; }

  // One campaign's amounts, within its own length.
  double condition(int round, int player, int lane) const {
    return is_exact_ ? exact_[round * players_ + player].condition[lane] : at(round, player).condition[lane];
  }
  double holdings(int round, int player, int lane) const {
    return is_exact_ ? exact_[round * players_ + player].holdings[lane] : at(round, player).holdings[lane];
  }

  // By player.
  std::vector<ExactStanding> standings(int round, int lane) const;
  Winners winners(int lane) const;

  // Keeps a round's amounts beside the rows. If any holdings are not plain, their rows have each player's
  // number of poorer rivals instead. Once this is used, it must be for every round.
  void write_exactly(int round, int lane, std::span<const ExactStanding> standings);
  bool is_exact() const { return is_exact_; }

  // The same for a whole block: each round is begun and ended in turn, from round 0. The block is exact only
  // if some amount is not plain, since rows are quicker to score.
  using RealRows = std::span<const RowOf<double>>;  // by player
  void begin_round(int round, RealRows conditions);
  void end_round(int round, RealRows results, RealRows holdings,
                 RealRows outs);     // with no `outs`, nobody is out
  void name_winners(RealRows rows);  // 0 or 1, by player

  const ExactRound& exact(int round, int player) const { return exact_[round * players_ + player]; }

  Row rounds{};                    // each campaign's length: 1 or more, in every lane
  Row cut_short{};                 // 1 where play was stopped at kMaxRounds
  Row names_winners{};             // 1 where the system has named them
  std::vector<Row> named_winners;  // by player: 0 or 1

 private:
  void begin_exact();
  void make_exact(int conditions, int holdings);  // keeping so many rounds of each

  bool is_exact_ = false;
  int players_;
  int max_rounds_;
  std::unique_ptr<PlayerRound[]> entries_;  // NOLINT(modernize-avoid-c-arrays): a vector would fill them
  std::unique_ptr<ExactRound[]> exact_;     // NOLINT(modernize-avoid-c-arrays): likewise
};

}  // namespace wargauge
