#pragma once

#include <string>
#include <vector>

#include "sim/system.hpp"
#include "sim/tally.hpp"

namespace wargauge {

// How much the rules add to a rate, over the control.
enum class Excess { unclear, negligible, lower, slight, clear, strong };

struct Grade {
  Excess excess = Excess::unclear;
  bool or_worse = false;  // the interval reaches into a higher band
};

Grade grade_harshness(const Headline& headline, const Tally& rules, const Tally& control);
std::string_view harshness_in_words(Excess excess);

// Those that reports dwell on: the system's own question, one each for spirals, snowballing and elimination,
// and its highlights.
std::vector<int> main_measures(const Shape& shape);

struct Finding {
  std::string conclusion;  // empty without a control to judge by
  std::string evidence;
};

// The system's own question, then spirals, snowballing and elimination. `control` was played on the same
// seed and campaigns, or is null.
std::vector<Finding> find_verdict(const Shape& shape, const Tally& rules, const Tally* control);

}  // namespace wargauge
