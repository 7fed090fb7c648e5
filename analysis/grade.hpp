#pragma once

#include <vector>

#include "analysis/estimate.hpp"
#include "sim/system.hpp"

namespace wargauge {

// How much the rules add to a rate, over its baseline.
enum class Excess { unclear, negligible, lower, slight, clear, strong };

struct Grade {
  Excess excess = Excess::unclear;
  bool or_worse = false;  // the interval reaches into a higher band
};

// Of an excess that is above 0.
Excess band_of(double excess);

// Claims only what the whole interval supports. Every limit between grades is multiplied by `scale`.
Grade grade_of(const Estimate& excess, double scale = 1);

}  // namespace wargauge

#if __has_include("released/grade.hpp")  // see compat/README.md
#include "released/grade.hpp"
#endif
