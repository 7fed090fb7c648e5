// Solving battles is most of the cost of preparing rules, and few rules bear on it: the battle model, the
// gaps in skill, and where the casualty bands begin. Variants that agree on those share the work.
#pragma once

#include <map>
#include <tuple>

#include "models/battle/draw_layout.hpp"
#include "models/campaigns/hott/morale.hpp"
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

// What an outcome does (see packing.hpp): to a defender with land, and to one without.
using Effect = std::array<std::uint16_t, 2>;
using Effects = std::vector<Effect>;  // by class of outcome

Effect effect_of(const Config& config, const battle::Outcome& outcome);

// One variant's battles, and what their classes of outcome do. The books are the library's, unless a formula
// for morale may look closer than the casualty bands: then the classes are found as battles are solved.
class Bookshelf {
 public:
  Bookshelf(const Config& config, BattleLibrary& library);
  Bookshelf(const Bookshelf&) = delete;
  Bookshelf& operator=(const Bookshelf&) = delete;
  ~Bookshelf() = default;

  // Throws InputError for a gap that the model cannot give.
  const BattleBook& book(double skill_gap, int slice_bits);

  const battle::OutcomeModel& model() const { return *model_; }

  // Of every class in a battle that has been solved.
  const Effects& effects() const { return effects_; }

 private:
  battle::Runs sort_by_effect(const battle::Outcomes& outcomes);
  std::int16_t number_of(const Effect& effect);

  const Config& config_;
  BattleLibrary& library_;
  std::shared_ptr<const battle::OutcomeModel> model_;
  std::map<std::pair<double, int>, std::shared_ptr<const BattleBook>> books_;
  Effects effects_;
  std::map<Effect, std::int16_t> numbers_;
};

}  // namespace wargauge::hott
