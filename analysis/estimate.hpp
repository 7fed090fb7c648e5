// Estimates and 95% intervals, from how the groups of a Tally differ. docs/reference/methods.md has the
// reasoning.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/tally.hpp"

namespace wargauge {

// What happens this often in a sample of its size can still escape it altogether, one time in 40.
constexpr double kUnseenCases = 3.7;

struct Interval {
  double std_error = 0;
  double low = 0;
  double high = 0;
};

struct Estimate {
  double value = 0;
  std::optional<Interval> interval;  // none if all the cases lie in one group
  int groups = 0;                    // that the interval comes from
  bool is_ruled_out = false;         // it is 0, and the system says that it must be

  // The longer arm of the interval, which must exist.
  double half_width() const { return std::max(interval->high - value, value - interval->low); }
};

// Student's t: how far a 95% interval from two groups or more reaches each way.
double standard_errors_in_reach(int groups);

// None if the denominator is empty.
std::optional<Estimate> estimate(const Ratio& ratio, MeasureKind kind);

// The same, before any room is left for campaigns unlike those seen. A sweep's signature is made of these,
// so a change to them keeps users' journals from carrying on.
std::optional<Estimate> plain_estimate(const Ratio& ratio, MeasureKind kind);

// How far from `value` a campaign of a kind that was never seen is taken to lie.
double unseen_distance(double value, const Possible& possible);

// One variant's measures, in the order of its Shape.
struct Results {
  std::uint64_t campaigns = 0;
  std::vector<std::optional<Estimate>> estimates;
};

Results results_of(const std::vector<Measure>& measures, const Tally& tally);

struct Term {
  double weight;
  Ratio ratio;
};

// A weighted sum of ratios from the same seed and campaigns, such as one measure's difference between two
// variants. Luck that they share cancels. None if any denominator is empty.
std::optional<Estimate> contrast(const std::vector<Term>& terms);

}  // namespace wargauge
