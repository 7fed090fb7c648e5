// A measure, or one measure less another.
#pragma once

#include "analysis/comparison.hpp"

namespace wargauge {

struct Quantity {
  Measure measure;  // of a difference, it describes the whole
  int index = 0;    // among the Shape's measures
  std::optional<int> less;

  std::optional<Estimate> in(const Tally& tally) const;

  // The two were played on the same luck.
  Change change(const Tally& before, const Tally& after) const;

  // For a table.
  std::string figure(const std::optional<Estimate>& estimate) const;

  // A plain number in its units: "8%", "17 points" or "2.5".
  std::string amount(double number) const;
};

}  // namespace wargauge
