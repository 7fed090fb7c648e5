// All that the morale rules ask about a battle. Outcomes that agree on it form a class.
#pragma once

#include <array>

#include "models/battle/outcome.hpp"
#include "models/campaigns/hott/config.hpp"

namespace wargauge::hott {

enum class Band { none, light, heavy, crushing };

// Where each band begins, in AP.
struct Bands {
  int light_from, heavy_from, crushing_from;
  BandsCount count;

  bool operator==(const Bands&) const = default;
};

Bands bands_of(const Config& config);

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

// Class numbers do not depend on the rules, so variants that share a draw and a match-up share its class.
constexpr int kDamages = 4 * 3;
constexpr int kClasses = 3 * 2 * kDamages * kDamages;

int class_number(const Bands& bands, const battle::Outcome& outcome);
OutcomeClass class_of(int number);

using ClassChances = std::array<double, kClasses>;
ClassChances class_chances(const Bands& bands, const battle::Outcomes& outcomes);

}  // namespace wargauge::hott
