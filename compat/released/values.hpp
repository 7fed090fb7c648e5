#pragma once

#include <vector>

#include "experiments/values.hpp"

namespace wargauge {

inline std::vector<Quantity> quantities_of(const std::vector<Measure>& measures) {
  std::vector<Quantity> quantities;
  quantities.reserve(measures.size());
  for (const Measure& measure : measures)
    quantities.push_back({measure, static_cast<int>(quantities.size())});
  return quantities;
}

inline Quantity find_quantity(const std::vector<Measure>& measures, std::string_view text) {
  return find_quantity(quantities_of(measures), text);
}

}  // namespace wargauge
