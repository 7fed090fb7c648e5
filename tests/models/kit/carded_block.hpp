// What a forecast is given of some campaigns, and how many of their players leave.
#pragma once

#include "sim/scorecard.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

struct CardedBlock {
  explicit CardedBlock(const Campaign& campaign)
      : history(campaign.shape().player_count(), campaign.shape().max_rounds), cards(kBlock) {
    Scores scores(campaign.shape().sums());
    campaign.make_worker()->play({.seed = 1, .cards = cards.data()}, history, scores);
  }

  History history;
  std::vector<Scorecard> cards;
};

inline std::optional<Estimate> share_who_leave(const Rules& rules, std::uint64_t campaigns) {
  return estimate(play(*prepare(rules), campaigns).common(common::quit_rate), MeasureKind::rate);
}

}  // namespace wargauge::test
