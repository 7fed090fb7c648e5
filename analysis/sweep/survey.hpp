#pragma once

#include <set>

#include "analysis/sweep/points.hpp"

namespace wargauge {

// The values that one parameter took.
struct FactorSeen {
  static constexpr std::size_t kEnoughNumbers = 4;  // to fit a cubic

  std::set<Value> values;  // of a number, only the first kEnoughNumbers
  Value lowest;
  Value highest;
};

// How one measure varied from point to point.
struct Variation {
  struct Extreme {
    Point point;  // without its results
    Estimate estimate;
  };

  std::uint64_t points = 0;  // that had any cases
  double mean = 0;
  double squares = 0;  // about the mean
  double squared_errors = 0;
  Extreme lowest;
  Extreme highest;

  bool varies() const;

  // The share of its variance that the points' own errors could account for. It must vary.
  double noise() const { return squared_errors / squares; }
};

// A first look at the points that were played, in constant memory.
struct Survey {
  explicit Survey(const SweepOutline& outline)
      : factors(outline.factors.size()), measures(outline.measures.size()) {}

  void add(const Point& point);

  std::uint64_t points = 0;
  bool is_whole_grid = false;  // and so not a sample of anything
  std::vector<FactorSeen> factors;
  std::vector<Variation> measures;
};

}  // namespace wargauge
