// Sobol's sensitivity indices. docs/reference/methods.md has the reasoning.
#pragma once

#include "analysis/sweep/survey.hpp"

namespace wargauge {

// A share of a measure's variance, with its 95% interval.
struct Share {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct Sensitivity {
  Share first_order;  // due to the parameter alone
  Share total;        // with its part in every interaction
};

constexpr std::uint64_t kFewestSamples = 16;

// By measure, then factor, from the complete samples of a sobol design. Empty for a measure that does not
// vary, or has no cases at some point; and for all, with under kFewestSamples.
std::vector<std::vector<Sensitivity>> find_sensitivity(const Survey& survey, const Points& played);

}  // namespace wargauge
