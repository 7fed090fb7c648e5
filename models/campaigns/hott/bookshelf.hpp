#pragma once

#include <map>

#include "models/campaigns/hott/battle_library.hpp"

namespace wargauge::hott {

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
