// How a faction's state is packed into one 16-bit lane, so that dealing moves a single number.
#pragma once

#include "models/campaigns/hott/config.hpp"

namespace wargauge::hott {

template <int kFirstBit, int kBits>
struct Field {
  static constexpr int kShift = kFirstBit;
  static constexpr int kLargest = (1 << kBits) - 1;
  static constexpr int kMask = kLargest << kShift;

  static constexpr int pack(int value) { return value << kShift; }
  static constexpr int of(int packed) { return (packed & kMask) >> kShift; }
};

// What a faction takes into a season.
namespace card {
using Morale = Field<0, 5>;
using Seat = Field<5, 4>;
using Landless = Field<9, 1>;
using Wealth = Field<10, 4>;  // how many factions hold fewer provinces; filled in only for targeting
using Policy = Field<14, 2>;  // a Targeting
}  // namespace card

// What it brings back from its battle.
namespace report {
using BreakPoint = Field<0, 5>;
using Result = Field<5, 2>;
using Provinces = Field<7, 2>;  // the change, plus 1
using Morale = Field<9, 6>;     // the change, plus kMaxMorale
}  // namespace report

// Matchup::details.
namespace details {
using AttackerBreak = Field<0, 5>;
using DefenderBreak = Field<5, 5>;
using Odds = Field<10, 21>;  // which set of alias cells
}  // namespace details

static_assert(card::Morale::kLargest >= kMaxMorale && card::Seat::kLargest >= kMaxFactions - 1);
static_assert(report::Morale::kLargest >= 2 * kMaxMorale);

}  // namespace wargauge::hott
