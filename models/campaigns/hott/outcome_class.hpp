// All that the morale rules ask about a battle. Outcomes that agree on it form a class, and play draws a
// class rather than a morale change, so that every change can be itemised.
#pragma once

#include <array>

#include "models/battle/outcome.hpp"
#include "models/campaigns/hott/config.hpp"

namespace wargauge::hott {

enum class Band { none, light, heavy, crushing };

struct Damage {
  Band band = Band::none;
  battle::General general = battle::General::safe;
};

struct OutcomeClass {
  battle::Winner winner = battle::Winner::draw;
  Damage attacker;
  Damage defender;
  bool stronghold_captured = false;
};

// Classes are numbered by winner, in the order of battle::Winner. The numbers do not depend on the rules,
// so variants that share a draw and a match-up share its class.
constexpr int kDamages = 4 * 3;
constexpr int kDamagePairs = kDamages * kDamages;
constexpr std::array<int, 4> kFirstClass = {0, 2 * kDamagePairs, 3 * kDamagePairs, 4 * kDamagePairs};
constexpr int kClasses = kFirstClass.back();

int class_number(const Config& config, const battle::Outcome& outcome);
OutcomeClass class_of(int number);

using ClassChances = std::array<double, kClasses>;
ClassChances class_chances(const Config& config, const battle::Outcomes& outcomes);

}  // namespace wargauge::hott
