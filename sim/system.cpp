#include "sim/system.hpp"

#include <algorithm>

namespace wargauge {

SumIndex Shape::sums() const {
  SumIndex index{static_cast<int>(measures.size()), player_count(), sampled_battles, {}, possible_holdings};
  for (const Measure& measure : measures) index.possible.push_back(measure.possible);
  if (index.measures > core::rounds) {
    double& longest = index.possible[core::rounds].high;
    longest = std::min<double>(longest, max_rounds);
  }
  return index;
}

}  // namespace wargauge
