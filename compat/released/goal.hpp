#pragma once

#include "experiments/tune/goal.hpp"
#include "experiments/values.hpp"

namespace wargauge {

inline std::vector<Goal> read_goals(const std::vector<Measure>& measures,
                                    const std::vector<std::string>& texts) {
  return read_goals(quantities_of(measures), texts);
}

}  // namespace wargauge
