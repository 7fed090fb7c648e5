// Solving or sampling battles is most of the cost of preparing rules, and few rules bear on it: the battle
// model, the armies, the gaps in skill, and where the casualty bands begin. Variants that agree on those
// share the work.
#pragma once

#include "models/battle/attrition_chain.hpp"
#include "models/campaigns/hott/field/brief_sample.hpp"
#include "models/campaigns/hott/morale.hpp"
#include "models/memo.hpp"

namespace wargauge::hott {

// How finely battles are laid over the draws.
struct Fineness {
  int slice_bits = 7;  // more slices no longer pay for themselves
  bool rough = false;  // whether unsettled draws go to a RoughRemainder

  auto operator<=>(const Fineness&) const = default;
};

using Classes = std::vector<std::int16_t>;

struct SolvedBattle {
  // The class of a draw that its slice leaves unsettled.
  int settle(std::uint32_t draw) const {
    return rough.ends.empty() ? layout.remainder.settle(draw)
                              : (*classes)[rough.settle(layout.remainder, draw)];
  }

  const Classes* classes = nullptr;  // of the outcomes that can happen, run by run
  battle::RoughRemainder rough;
  battle::DrawLayout layout;
};

// The battles at one gap in skill, each solved when it is first wanted.
struct BattlesAtGap {
  // Throws InputError for a gap that the model cannot give.
  BattlesAtGap(const Config& config, double gap, Fineness laid);

  // For one that has been solved, which then never changes.
  const SolvedBattle& at(battle::BreakPoints breaks) const { return *slot(breaks); }

  double skill_gap;
  Fineness fineness;
  std::optional<battle::Chain> chain;  // none for a table

 private:
  friend class BattleSolver;

  std::unique_ptr<const SolvedBattle>& slot(battle::BreakPoints breaks) const {
    return solved_[breaks.attacker - 1][breaks.defender - 1];
  }

  mutable std::mutex mutex_;
  mutable std::array<std::array<std::unique_ptr<const SolvedBattle>, kMaxMorale>, kMaxMorale> solved_;
  mutable std::list<Classes> class_lists_;  // the few that its battles share
};

// One preparer's way to the battles that it, and any others with the same PreparedWork, have worked out.
// Whatever is missing is sampled with this preparer's own `for_each`.
class BattleCache {
 public:
  explicit BattleCache(Sampling sampling);

  std::shared_ptr<const battle::OutcomeModel> model(const Config& config) const;
  std::shared_ptr<const BattlesAtGap> battles_at(const Config& config, double skill_gap,
                                                 Fineness fineness) const;

  using MatchUps = std::vector<field::MatchUp>;
  std::shared_ptr<const field::Facts> facts(const Config& config) const;
  std::shared_ptr<const field::Sample> sample(const Config& config, const MatchUps& match_ups) const;
  // Of that sample; null if it is too large, or if a formula may look closer than the classes.
  std::shared_ptr<const BriefSample> brief_sample(const Config& config, const MatchUps& match_ups) const;

  // What the players believe of the match-ups. It is a sample of its own, the same under every seed: chosen
  // by the battles that are then fought, a match-up would look better than it is.
  std::shared_ptr<const field::Sample> experience(const Config& config, const MatchUps& match_ups) const;

 private:
  struct Kept;

  std::shared_ptr<const field::Sample> play(const Config& config, const MatchUps& match_ups, int battles,
                                            std::uint64_t seed) const;

  Sampling sampling_;
  std::shared_ptr<Kept> kept_;
};

}  // namespace wargauge::hott
