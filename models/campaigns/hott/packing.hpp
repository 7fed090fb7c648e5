// How state is packed into lanes, so that dealing moves one number and a battle reads one table cell.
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
using Landless = Field<0, 1>;
using Morale = Field<1, 5>;
using Seat = Field<6, 4>;
using Wealth = Field<10, 4>;  // how many factions hold fewer provinces; filled in only for targeting
}  // namespace card

// How a battle went for one side. Held between `lost` and `won` it is a Result; the rest is provinces gained.
enum class Fate { ceded, lost, even, won, took_province };

// What a faction brings back from its battle.
namespace report {
using BreakPoint = Field<0, 5>;
using Morale = Field<5, 6>;  // the change, plus kMaxMorale
using Fate = Field<11, 3>;
using Missed =
    Field<15, 1>;  // the sign. Such a game has no break point, and is `even` unless it was forfeited.
}  // namespace report

// What an outcome does, in 16 bits: the Morale and Fate of each side's report. An attacker never cedes, so
// its fate fits two bits by counting from `lost`.
namespace effect {
using Attacker = Field<0, 8>;
using Defender = Field<8, 8>;
constexpr int kAttackerBase = report::Fate::pack(static_cast<int>(Fate::lost));
constexpr int kUnsettled = 0xFFFF;

constexpr int of(int attacker_report, int defender_report) {
  return Attacker::pack((attacker_report - kAttackerBase) >> report::Morale::kShift) |
         Defender::pack(defender_report >> report::Morale::kShift);
}

constexpr int morale_change(int side) { return (side & report::Morale::kLargest) - kMaxMorale; }
}  // namespace effect

// The low bits of Cell::split.
namespace breaks {
using Attacker = Field<0, 5>;
using Defender = Field<5, 5>;
constexpr int kMask = Attacker::kMask | Defender::kMask;
}  // namespace breaks

static_assert(card::Morale::kLargest >= kMaxMorale && card::Seat::kLargest >= kMaxFactions - 1);
static_assert(report::Morale::kLargest > 2 * kMaxMorale);

}  // namespace wargauge::hott
