// Differences between variants that were played on the same luck, and whether they are real.
#pragma once

#include "analysis/estimate.hpp"

namespace wargauge {

// As `contrast`, for measures of one kind. The interval leaves room for kUnseenCases, each worth 1 in a rate
// or count, and its `unseen_distance` in a mean.
std::optional<Estimate> difference(const std::vector<Term>& terms, MeasureKind kind = MeasureKind::rate);

// The chance that luck alone gives a difference as large, either way. It must have an interval.
double p_value(const Estimate& difference);

// By how much to stretch each of so many 95% intervals, for all to hold together 19 times in 20: Bonferroni's
// way.
double stretch_for_all(int groups, std::size_t intervals);

// Holm's adjustment: if those under 0.05 are called real, the chance of any false alarm among them all is at
// most 5%.
std::vector<double> holm(const std::vector<double>& p_values);

}  // namespace wargauge
