#pragma once

#include "analysis/sweep/digest.hpp"
#include "experiments/sweep/point_player.hpp"

namespace wargauge {

struct Validation {
  Skips skips;
  std::vector<std::string> notes;  // on settings that have no part in play at any point
};

// Checks every point against the rules that tie one setting to another. Throws InputError if none passes, or
// if any of a sobol design fails.
//
// What only preparing can show, such as a battle that a table lacks, is found as each point is reached. For
// sobol, the points at both ends of each parameter are prepared now.
Validation validate(const PointPlayer& player);

}  // namespace wargauge
