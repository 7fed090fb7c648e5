#include "analysis/sweep/survey.hpp"

#include <cmath>

namespace wargauge {
namespace {

void note(FactorSeen& seen, const Value& value) {
  if (seen.values.empty() || value < seen.lowest) seen.lowest = value;
  if (seen.values.empty() || value > seen.highest) seen.highest = value;
  if (!to_number(value) || seen.values.size() < FactorSeen::kEnoughNumbers) seen.values.insert(value);
}

void note(Variation& variation, const Point& point, const Estimate& estimate) {
  const bool first = variation.points++ == 0;
  if (first || estimate.value < variation.lowest.estimate.value)
    variation.lowest = {{point.number, point.values}, estimate};
  if (first || estimate.value > variation.highest.estimate.value)
    variation.highest = {{point.number, point.values}, estimate};
  const double step = estimate.value - variation.mean;
  variation.mean += step / static_cast<double>(variation.points);
  variation.squares += step * (estimate.value - variation.mean);
  // With no interval, nothing says that it is more than luck.
  variation.squared_errors += estimate.interval ? std::pow(estimate.interval->std_error, 2) : HUGE_VAL;
}

}  // namespace

bool Variation::varies() const {
  constexpr double kRoundingError = 1e-12;
  return highest.estimate.value - lowest.estimate.value > kRoundingError * std::abs(mean);
}

void Survey::add(const Point& point) {
  ++points;
  for (std::size_t i = 0; i < factors.size(); ++i) note(factors[i], point.values[i]);
  for (std::size_t i = 0; i < measures.size(); ++i) {
    if (const std::optional<Estimate>& estimate = point.results.estimates[i])
      note(measures[i], point, *estimate);
  }
}

}  // namespace wargauge
