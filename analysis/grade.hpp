#pragma once

#include <vector>

#include "analysis/estimate.hpp"
#include "sim/system.hpp"

namespace wargauge {

// How much the rules add to a rate, over the control.
enum class Excess { unclear, negligible, lower, slight, clear, strong };

struct Grade {
  Excess excess = Excess::unclear;
  bool or_worse = false;  // the interval reaches into a higher band
};

// Of an excess that is above 0.
Excess band_of(double excess);

// Claims only what the whole interval supports.
Grade grade_of(const Estimate& excess);

Grade grade_harshness(const Headline& headline, const Tally& rules, const Tally& control);

// Those that reports dwell on: the system's own question, one each for spirals, snowballing and elimination,
// and its highlights.
std::vector<int> main_measures(const Shape& shape);

}  // namespace wargauge
