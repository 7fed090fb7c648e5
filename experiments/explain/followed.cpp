#include "experiments/explain/followed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/first_battle.hpp"
#include "sim/splicer.hpp"

namespace wargauge {
namespace {

constexpr int kMostRoundsLater = 52;

Shape with_followed_measures(Shape shape) {
  const Followed followed(shape);
  const Vocabulary& words = shape.words;
  const auto add = [&shape](const char* key, MeasureKind kind, std::string sentence, Possible possible = {}) {
    shape.measures.push_back({key, "", kind, std::move(sentence), possible});
  };
  add("forced_rate", MeasureKind::rate, "has a first battle to force");
  add("next_battle_win_rate", MeasureKind::rate, "wins the next battle");
  add("top_rate", MeasureKind::rate, "finishes top");
  add("elimination_rate", MeasureKind::rate, "is ever " + words.out);
  add("final_holdings", MeasureKind::mean, words.holdings + " at the end", shape.possible_holdings);
  for (int later = 1; later <= followed.horizon; ++later) {
    add("condition", MeasureKind::mean, words.condition, shape.measures[core::condition_after_loss].possible);
    add("holdings", MeasureKind::mean, words.holdings, shape.possible_holdings);
  }
  add("win_rate", MeasureKind::rate, "wins the campaign");
  for (const char* key :
       {"loose_rate", "placed_win_rate", "spliced_win_rate", "placed_top_rate", "spliced_top_rate"})
    add(key, MeasureKind::rate, "");
  return shape;
}

class Follower final : public Worker {
 public:
  Follower(const Campaign& campaign, const Forcing& asked, const std::optional<Endings>& endings)
      : worker_(campaign.make_worker()),
        followed_(campaign.shape()),
        asked_(asked),
        endings_(endings),
        unforced_(campaign.shape().player_count(), campaign.shape().max_rounds),
        unheeded_(campaign.shape().sums()) {}

  void play(const Block& block, History& history, Scores& scores) override {
    Forcing forcing = asked_;
    worker_->play({block.seed, block.first, block.count, &forcing, block.pulse}, history, scores);
    for (int lane = 0; lane < block.count; ++lane) {
      const bool is_forced = forcing.round[lane] >= 0;
      scores.observe(followed_.outcome(Followed::forced_rate), lane, is_forced ? 1 : 0);
      if (!is_forced) continue;
      score_outcomes(history, lane, static_cast<Result>(forcing.next_battle[lane]), scores);
      score_rounds(history, lane, forcing.round[lane], scores);
      scores.observe(followed_.more(Followed::loose_rate), lane, forcing.is_loose[lane]);
    }
    if (endings_ && block.first < kProfiledCampaigns) score_spliced(block, forcing, history, scores);
  }

 private:
  void score_outcomes(const History& history, int lane, Result next_battle, Scores& scores) const {
    const auto observe_if = [&](Followed::Outcome outcome, bool happened) {
      scores.observe(followed_.outcome(outcome), lane, happened ? 1 : 0);
    };
    const int last = history.rounds[lane] - 1;
    const double held = history.holdings(last, asked_.seat, lane);
    bool is_top = true;
    for (int rival = 0; rival < history.players(); ++rival)
      is_top = is_top && !exceeds(history.holdings(last, rival, lane), held);
    bool was_out = false;
    for (int round = 0; round <= last; ++round)
      was_out = was_out || history.at(round, asked_.seat).out[lane] != 0;
    if (next_battle != Result::idle) observe_if(Followed::next_battle_win_rate, next_battle == Result::won);
    observe_if(Followed::top_rate, is_top);
    observe_if(Followed::elimination_rate, was_out);
    scores.observe(followed_.outcome(Followed::final_holdings), lane, held);
    scores.observe(followed_.more(Followed::win_rate), lane, share_among(history.winners(lane), asked_.seat));
  }

  void score_spliced(const Block& block, const Forcing& forcing, const History& history, Scores& scores) {
    worker_->play({block.seed, block.first, block.count, nullptr, block.pulse}, unforced_, unheeded_);
    const Splicer splicer(*endings_, unforced_, block.count);
    for (int lane = 0; lane < block.count; ++lane) {
      if (forcing.round[lane] < 0) continue;
      const Splicer::Career real = splicer.splice(history, lane, history.rounds[lane]);
      const Splicer::Career made_up = splicer.splice(history, lane, forcing.round[lane] + 1);
      scores.observe(followed_.more(Followed::placed_win_rate), lane,
                     splicer.share_of_win(real, asked_.seat));
      scores.observe(followed_.more(Followed::spliced_win_rate), lane,
                     splicer.share_of_win(made_up, asked_.seat));
      scores.observe(followed_.more(Followed::placed_top_rate), lane,
                     splicer.is_top(real, asked_.seat) ? 1 : 0);
      scores.observe(followed_.more(Followed::spliced_top_rate), lane,
                     splicer.is_top(made_up, asked_.seat) ? 1 : 0);
    }
  }

  void score_rounds(const History& history, int lane, int forced, Scores& scores) const {
    for (int later = 1; later <= followed_.horizon && forced + later < history.rounds[lane]; ++later) {
      if (const double condition = history.condition(forced + later, asked_.seat, lane);
          !std::isnan(condition))
        scores.observe(followed_.condition(later), lane, condition);
      scores.observe(followed_.holdings(later), lane,
                     history.holdings(forced + later - 1, asked_.seat, lane));
    }
  }

  std::unique_ptr<Worker> worker_;
  Followed followed_;
  Forcing asked_;
  const std::optional<Endings>& endings_;
  History unforced_;
  Scores unheeded_;
};

class FollowedCampaign final : public Campaign {
 public:
  FollowedCampaign(std::unique_ptr<const Campaign> campaign, const Forcing& asked,
                   std::optional<Endings> endings)
      : asked_(asked),
        endings_(std::move(endings)),
        campaign_(std::move(campaign)),
        shape_(with_followed_measures(campaign_->shape())) {}

  const Shape& shape() const override { return shape_; }
  std::unique_ptr<Worker> make_worker() const override {
    return std::make_unique<Follower>(*campaign_, asked_, endings_);
  }
  std::string narrate(std::uint64_t /*seed*/, std::uint64_t /*campaign*/) const override {
    throw std::logic_error("a forced campaign cannot be replayed");
  }

 private:
  Forcing asked_;
  std::optional<Endings> endings_;
  std::unique_ptr<const Campaign> campaign_;
  Shape shape_;
};

}  // namespace

Followed::Followed(const Shape& unforced)
    : first(static_cast<int>(unforced.measures.size())),
      horizon(std::min(unforced.max_rounds - 1, kMostRoundsLater)) {}

std::unique_ptr<const Campaign> follow(std::unique_ptr<const Campaign> campaign, int seat,
                                       Result first_battle, std::optional<Endings> endings) {
  return std::make_unique<FollowedCampaign>(std::move(campaign), Forcing(seat, first_battle),
                                            std::move(endings));
}

}  // namespace wargauge
