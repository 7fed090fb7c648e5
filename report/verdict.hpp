// What one set of rules does, in plain words.
#pragma once

#include <string>
#include <vector>

#include "analysis/grade.hpp"

namespace wargauge {

struct Answer {
  std::string conclusion;
  std::vector<std::string> evidence;  // paragraphs
};

struct Finding {
  std::string conclusion;  // empty without a control to judge by
  std::string evidence;
};

std::string_view harshness_in_words(Excess excess);

// The system's own question, then spirals, snowballing and elimination. `control` was played on the same
// seed and campaigns, or is null.
std::vector<Finding> find_verdict(const Shape& shape, const Tally& rules, const Tally* control);

}  // namespace wargauge
