// Solves the attrition model, whose rules are in model.hpp, once its tilt is known.
#pragma once

#include <span>

#include "models/battle/draw_layout.hpp"
#include "models/battle/model.hpp"

namespace wargauge::battle {

// The chances of each step of a battle between two given players.
struct Chain {
  Chain(const Config& config, double tilt);

  double general_risk, general_lost_share, bound_ends, stronghold_risk;

  // That the next element to fall is the attacker's, or the defender's; by the attacker's lead in AP.
  std::array<std::pair<double, double>, 2 * kArmyPoints + 1> next_to_fall;
};

// Throws InputError for a gap that the model cannot give.
Chain chain_for(const Config& config, double skill_gap);

Outcomes outcomes_of(const Chain& chain, BreakPoints breaks);

// As `winning_chances` of those outcomes.
std::array<double, 3> winning_chances(const Chain& chain, BreakPoints breaks);

// Sorts an army's losses into a few kinds. Outcomes form a class if they agree on those and on the ending,
// which is twice the Winner, and one more if the stronghold is captured.
struct LossKinds {
  int class_number(int ending, int attacker_kind, int defender_kind) const {
    return (ending * count + attacker_kind) * count + defender_kind;
  }

  int count = 1;
  std::array<std::array<int, 3>, kArmyPoints + 1> of{};  // by AP destroyed, then General
};

// Tells the chance of each class at each of the `pairs` in turn, which are solved several at a time. The sums
// are the very ones that adding up `outcomes_of` in order would give.
using ClassListener = std::function<void(BreakPoints, const Runs&)>;
void sum_classes(const Chain& chain, const LossKinds& kinds, std::span<const BreakPoints> pairs,
                 const ClassListener& listener);

}  // namespace wargauge::battle
