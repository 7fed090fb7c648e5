// Solving battles is most of the cost of preparing rules, and few rules bear on it: the battle model, the
// gaps in skill, and where the casualty bands begin. Variants that agree on those share the work.
#pragma once

#include <tuple>

#include "models/battle/draw_layout.hpp"
#include "models/campaigns/hott/outcome_class.hpp"
#include "models/memo.hpp"

namespace wargauge::hott {

constexpr int kUsualSliceBits = 7;  // more slices no longer pay for themselves

// Which of battle::Runs holds its outcomes.
inline int run_of(battle::Winner winner) { return std::array{0, 2, 1}[static_cast<int>(winner)]; }

struct SolvedBattle {
  std::vector<std::int16_t> classes;  // of the outcomes that can happen
  battle::DrawLayout layout;
};

// The battles at one gap in skill.
class BattleBook {
 public:
  // Sorts a battle's outcomes into numbered classes.
  using Classifier = std::function<battle::Runs(const battle::Outcomes&)>;

  BattleBook(Classifier classify, battle::Duel duel, int slice_bits)
      : classify_(std::move(classify)), duel_(std::move(duel)), slice_bits_(slice_bits) {}

  std::shared_ptr<const SolvedBattle> solve(battle::BreakPoints breaks) const;

 private:
  Classifier classify_;
  battle::Duel duel_;
  int slice_bits_;
  mutable std::array<std::array<Lazy<SolvedBattle>, kMaxMorale>, kMaxMorale> solved_;
};

class BattleLibrary {
 public:
  explicit BattleLibrary(std::size_t kept_bytes) : kept_bytes_(kept_bytes) {}

  std::shared_ptr<const battle::OutcomeModel> model(const Config& config);

  // Throws InputError for a gap that the model cannot give.
  std::shared_ptr<const BattleBook> book(const Config& config, double skill_gap, int slice_bits);

 private:
  std::size_t kept_bytes_;
  Memo<battle::Config, battle::OutcomeModel> models_;
  Memo<std::tuple<double, int, Bands, battle::Config>, BattleBook> books_;
};

}  // namespace wargauge::hott
