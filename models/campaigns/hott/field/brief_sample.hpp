// A sample of field battles, cut down to the class of each stop. Campaigns' look-ups range over all of it, so
// its size sets their speed.
#pragma once

#include "models/battle/field/sample.hpp"
#include "models/campaigns/hott/morale.hpp"

namespace wargauge::hott {

struct BriefSample {
  // Beyond this, playing the battles takes far longer than playing campaigns, and the room is better saved.
  static constexpr std::uint32_t kMostBattles = 1U << 18U;

  // A stop is its turn among its battle's stops, above its class; so the lesser of two ends the battle.
  static constexpr unsigned kClassBits = 10;
  static constexpr int kClassMask = (1 << kClassBits) - 1;
  static_assert(kClasses <= kClassMask + 1 && 2 * kMaxMorale << kClassBits <= 1 << 16);

  BriefSample(const field::Sample& sample, const Bands& bands);

  // Lane code does the same sum. Two armies' break points are mostly near each other, and so are their stops.
  std::uint32_t place(std::uint32_t battle, field::Side side, int break_point) const {
    return battle * per_battle + 2 * (break_point - 1) + side;
  }

  std::uint32_t per_battle;
  std::vector<std::uint16_t> stops;
};

}  // namespace wargauge::hott
