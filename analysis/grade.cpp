#include "analysis/grade.hpp"

#include "analysis/difference.hpp"

namespace wargauge {

Excess band_of(double excess) {
  constexpr double kClear = 0.05;
  constexpr double kStrong = 0.15;
  if (excess < kClear) return Excess::slight;
  return excess < kStrong ? Excess::clear : Excess::strong;
}

Grade grade_of(const Estimate& excess) {
  constexpr double kMatters = 0.01;
  if (!excess.interval) return {Excess::unclear};
  const auto [std_error, low, high] = *excess.interval;
  if (low >= -kMatters && high <= kMatters) return {Excess::negligible};
  if (high < 0) return {Excess::lower};
  if (low <= 0) return {Excess::unclear};
  return {band_of(low), band_of(high) != band_of(low)};
}

Grade grade_harshness(const Headline& headline, const Tally& rules, const Tally& control) {
  const std::optional<Estimate> excess =
      difference({{1, rules.measure(headline.measure)}, {-1, control.measure(headline.measure)}});
  return excess ? grade_of(*excess) : Grade{};
}

std::vector<int> main_measures(const Shape& shape) {
  std::vector<int> indices = {core::repeat_loss_rate, core::leader_holds_rate, core::any_elimination_rate};
  for (const Highlight& highlight : shape.highlights) indices.push_back(highlight.measure);
  if (shape.headline) indices.insert(indices.begin(), shape.headline->measure);
  return indices;
}

}  // namespace wargauge
