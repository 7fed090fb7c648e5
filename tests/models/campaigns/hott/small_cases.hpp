// Campaigns that are small enough to have exact answers.
#pragma once

#include <cmath>

#include "sim/first_battle.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

// Settings under which a battle is won by the attacker, drawn or lost in the ratio 2:1:2, whatever the
// morale.
inline std::string with_flat_odds(const Scratch& scratch) {
  std::string text =
      "attacker_break,defender_break,weight,winner,attacker_destroyed,defender_destroyed,attacker_general,"
      "defender_general,stronghold\n";
  for (int pair = 0; pair < 12 * 12; ++pair) {
    for (const char* row : {",2,attacker", ",1,draw", ",2,defender"})
      text +=
          std::to_string(1 + pair / 12) + ',' + std::to_string(1 + pair % 12) + row + ",9,9,safe,safe,held\n";
  }
  return "battle.model=table battle.table=" + scratch.write("flat.csv", text) + ' ';
}

// One block, played with all that it can be asked for.
struct HottBlock {
  explicit HottBlock(const std::string& settings, Forcing* forcing = nullptr, std::uint64_t first = 0)
      : campaign(prepare(hott_rules(settings))),
        history(campaign->shape().player_count(), campaign->shape().max_rounds) {
    Scores scores(campaign->shape().sums());
    campaign->make_worker()->play({.seed = 1, .first = first, .forcing = forcing, .cards = cards.data()},
                                  history, scores);
  }

  Result result(int round, int seat, int lane) const {
    return static_cast<Result>(history.at(round, seat).result[lane]);
  }

  std::unique_ptr<const Campaign> campaign;
  History history;
  std::array<Scorecard, kBlock> cards;
};

}  // namespace wargauge::test
