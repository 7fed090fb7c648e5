#pragma once

#include <cmath>
#include <numeric>
#include <vector>

namespace wargauge::field {

// Of a figure from each of several independent battles.
struct Average {
  explicit Average(const std::vector<double>& figures) {
    const auto count = static_cast<double>(figures.size());
    mean = std::accumulate(figures.begin(), figures.end(), 0.0) / count;
    const double squares = std::inner_product(figures.begin(), figures.end(), figures.begin(), 0.0);
    std_error = std::sqrt(std::max(squares / count - mean * mean, 0.0) / (count - 1));
  }

  double half_width() const { return 1.96 * std_error; }

  double mean;
  double std_error;
};

}  // namespace wargauge::field
