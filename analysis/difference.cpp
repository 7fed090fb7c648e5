#include "analysis/difference.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace wargauge {

std::optional<Estimate> difference(const std::vector<Term>& terms, MeasureKind kind) {
  std::optional<Estimate> found = contrast(terms);
  if (!found || !found->interval) return found;
  double reach = found->half_width();
  for (const auto& [weight, ratio] : terms) {
    const double cases = total(ratio.denominator);
    const double one_case =
        kind == MeasureKind::mean ? unseen_distance(total(ratio.numerator) / cases, ratio.possible) : 1;
    reach = std::max(reach, kUnseenCases * one_case / std::min(cases, ratio.independent()));
  }
  const double limit = kind == MeasureKind::rate ? std::max(1.0, std::abs(found->value)) : HUGE_VAL;
  found->interval->low = std::max(found->value - reach, -limit);
  found->interval->high = std::min(found->value + reach, limit);
  return found;
}

double p_value(const Estimate& difference) {
  if (difference.value == 0) return 1;
  // All the groups fall on one side this often by luck, however little they differ.
  const double least = std::ldexp(2.0, -difference.groups);
  if (difference.half_width() == 0) return least;
  // It goes by the interval, not the standard error, so that the two agree where the interval was widened.
  const boost::math::students_t luck(difference.groups - 1);
  const double t =
      standard_errors_in_reach(difference.groups) * std::abs(difference.value) / difference.half_width();
  return std::max(least, 2 * cdf(complement(luck, t)));
}

double stretch_for_all(int groups, std::size_t intervals) {
  constexpr double kEitherSide = 0.025;
  return quantile(boost::math::students_t(groups - 1), 1 - kEitherSide / static_cast<double>(intervals)) /
         standard_errors_in_reach(groups);
}

std::vector<double> holm(const std::vector<double>& p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&p_values](std::size_t index) { return p_values[index]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  auto left = static_cast<double>(p_values.size());
  for (const std::size_t index : order) {
    highest = std::max(highest, std::min(1.0, left-- * p_values[index]));
    adjusted[index] = highest;
  }
  return adjusted;
}

}  // namespace wargauge
