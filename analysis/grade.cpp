#include "analysis/grade.hpp"

namespace wargauge {

Excess band_of(double excess) {
  constexpr double kClear = 0.05;
  constexpr double kStrong = 0.15;
  if (excess < kClear) return Excess::slight;
  return excess < kStrong ? Excess::clear : Excess::strong;
}

// Between kMatters and kSlack lies the room that lets a fair campaign be called so, and not by the luck of a
// seed.
Grade grade_of(const Estimate& excess, double scale) {
  constexpr double kMatters = 0.01;
  constexpr double kSlack = 0.03;
  if (!excess.interval) return {Excess::unclear};
  const double low = excess.interval->low / scale;
  const double high = excess.interval->high / scale;
  if (low < kMatters && high > -kMatters && low >= -kSlack && high <= kSlack) return {Excess::negligible};
  if (high < 0) return {Excess::lower};
  if (low <= 0) return {Excess::unclear};
  return {band_of(low), band_of(high) != band_of(low)};
}

}  // namespace wargauge
