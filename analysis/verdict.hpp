#pragma once

#include <string>
#include <vector>

#include "sim/system.hpp"
#include "sim/tally.hpp"

namespace wargauge {

struct Finding {
  std::string conclusion;  // empty without a control to judge by
  std::string evidence;
};

// The system's own question, then spirals, snowballing and elimination. `control` was played on the same
// seed and campaigns, or is null.
std::vector<Finding> find_verdict(const Shape& shape, const Tally& rules, const Tally* control);

}  // namespace wargauge
