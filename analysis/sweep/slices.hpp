// A sweep's points, averaged along one parameter or two. Their size does not grow with the number of points.
#pragma once

#include <map>

#include "analysis/sweep/survey.hpp"

namespace wargauge {

struct Slice {
  // The points that have one value, or one band of values, of each factor.
  struct Cell {
    std::uint64_t points = 0;  // that had any cases
    double mean = 0;
    double lowest = 0;
    double highest = 0;
    Estimate first;  // the only one, if `points` is 1
  };

  int measure = 0;
  std::size_t across = 0;  // factors
  std::optional<std::size_t> down;

  // By the two values; a band goes by its middle. Without `down`, the second is always the same.
  std::map<std::pair<Value, Value>, Cell> cells;
  bool is_banded = false;
};

// Fills in the cells. Of a choice with very many values, the later ones are left out.
void fill_slices(std::vector<Slice>& slices, const Survey& survey, const Points& points);

}  // namespace wargauge
