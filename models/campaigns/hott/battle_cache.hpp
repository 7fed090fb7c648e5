// Solving or sampling battles is most of the cost of preparing rules, and few rules bear on it: the battle
// model, the armies, the gaps in skill, and where the casualty bands begin. Variants that agree on those
// share the work.
#pragma once

#include "models/battle/draw_layout.hpp"
#include "models/battle/field/sample.hpp"
#include "models/campaigns/hott/morale.hpp"
#include "models/memo.hpp"

namespace wargauge::hott {

struct SolvedBattle {
  std::vector<std::int16_t> classes;  // of the outcomes that can happen
  battle::DrawLayout layout;
};

// The battles at one gap in skill, each solved when it is first wanted.
struct BattlesAtGap {
  // Throws InputError for a gap that the model cannot give.
  BattlesAtGap(const Config& config, const battle::OutcomeModel& model, double gap, int bits)
      : skill_gap(gap), slice_bits(bits), duel(config.table_file ? nullptr : model.duel(gap)) {}

  double skill_gap;
  int slice_bits;
  battle::Duel duel;  // none for a table: its duel is free to make, and would keep it in memory
  mutable std::array<std::array<Lazy<SolvedBattle>, kMaxMorale>, kMaxMorale>
      solved;  // by break points, from 1
};

// One preparer's way to the battles that it, and any others with the same PreparedWork, have worked out.
// Whatever is missing is sampled with this preparer's own `for_each`.
class BattleCache {
 public:
  explicit BattleCache(Sampling sampling);

  std::shared_ptr<const battle::OutcomeModel> model(const Config& config) const;
  std::shared_ptr<const BattlesAtGap> battles_at(const Config& config, double skill_gap,
                                                 int slice_bits) const;

  using MatchUps = std::vector<field::MatchUp>;
  std::shared_ptr<const field::Facts> facts(const Config& config) const;
  std::shared_ptr<const field::Sample> sample(const Config& config, const MatchUps& match_ups) const;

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
