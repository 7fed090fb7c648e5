// Players who draw their strategies. A rule file lists them as [[mix]] tables, and before each campaign every
// seat draws one for itself. A seat's own setting of a choice comes before the one that it draws.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/block.hpp"
#include "sim/rules.hpp"

namespace wargauge {

// Settings of a player's choices, keyed without "player.SEAT.". A choice that is absent has its default.
using PlayerStrategy = std::map<std::string, Value>;

// "caution=2;hoards=true".
std::string strategy_text(const PlayerStrategy& strategy);

struct WeightedStrategy {
  PlayerStrategy plays;
  double weight = 1;
};

// Empty if the rules have no [[mix]].
std::vector<WeightedStrategy> mix_in(const Rules& rules);

// With that in place of any that they have.
Rules with_mix(Rules rules, const std::vector<WeightedStrategy>& mix);

// For each strategy of the mix, the rules in which every seat has drawn it; or just these, if there is none.
// A system reads its seats' choices from them.
std::vector<Rules> rules_by_strategy(const Rules& rules);

// Numbers of strategies, by seat.
using DrawnStrategies = std::array<std::uint8_t, kMaxPlayers>;

// The draw. It has dice of its own, so that a mix shares all other luck with any variant.
class MixDraw {
 public:
  explicit MixDraw(const Rules& rules);

  // False if everyone always draws strategy 0.
  bool is_by_lot() const { return !limits_.empty(); }

  DrawnStrategies operator()(std::uint64_t seed, std::uint64_t campaign) const;

 private:
  int players_;
  std::vector<std::uint64_t> limits_;  // the draws that are below each strategy's, from the second on
};

}  // namespace wargauge
