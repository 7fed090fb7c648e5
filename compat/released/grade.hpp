#pragma once

#include <vector>

#include "analysis/difference.hpp"
#include "analysis/grade.hpp"

namespace wargauge {

inline Grade grade_harshness(const Headline& headline, const Tally& rules, const Tally& control) {
  const std::optional<Estimate> excess =
      difference({{1, rules.measure(headline.measure)}, {-1, control.measure(headline.measure)}});
  return excess ? grade_of(*excess) : Grade{};
}

// See main_quantities, in analysis/quantity.hpp.
inline std::vector<int> main_measures(const Shape& shape) {
  std::vector<int> indices = {core::repeat_loss_rate, core::leader_holds_rate, core::any_elimination_rate};
  for (const Highlight& highlight : shape.highlights) indices.push_back(highlight.measure);
  if (shape.headline) indices.insert(indices.begin(), shape.headline->measure);
  return indices;
}

}  // namespace wargauge
