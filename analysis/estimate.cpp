#include "analysis/estimate.hpp"

#include <bitset>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "sim/sampling.hpp"

namespace wargauge {
namespace {

constexpr double kTail = 0.025;

// With fewer independent events than this, Student's t alone is too narrow on one side.
constexpr double kRare = 100;

struct Bounds {
  double low;
  double high;
};

Bounds clopper_pearson(double events, double cases) {
  return {events > 0 ? boost::math::ibeta_inv(events, cases - events + 1, kTail) : 0,
          boost::math::ibetac_inv(events + 1, cases - events, kTail)};
}

Bounds poisson(double events, double cases) {
  return {events > 0 ? boost::math::gamma_p_inv(events, kTail) / cases : 0,
          boost::math::gamma_q_inv(events + 1, kTail) / cases};
}

// These are most of the cost of a page of few campaigns, and it wants each several times, so the latest are
// kept.
Bounds exact_bounds(double events, double cases, MeasureKind kind) {
  constexpr std::size_t kMostKept = 1024;
  thread_local std::map<std::tuple<double, double, MeasureKind>, std::optional<Bounds>> known;
  if (known.size() > kMostKept) known.clear();
  std::optional<Bounds>& bounds = known[{events, cases, kind}];
  if (!bounds) bounds = (kind == MeasureKind::rate ? clopper_pearson : poisson)(events, cases);
  return *bounds;
}

// Exact bounds for a rare event, or none for a common one.
//
// Events in one campaign come in clumps, so they are counted in clumps: the observed variance over that of
// independent events. A handful of events cannot show how they clump, so at first a clump is taken to be
// all of a campaign's cases, and that caution fades as events are seen.
std::optional<Bounds> rare_bounds(double events, double cases, const Ratio& ratio, double std_error,
                                  MeasureKind kind) {
  const double independent_variance = events * (kind == MeasureKind::rate ? 1 - events / cases : 1);
  const double seen_clump =
      events > 0 ? std::max(1.0, std::pow(std_error * cases, 2) / independent_variance) : 1;
  const double clumps = events / seen_clump;
  if (clumps >= kRare) return std::nullopt;
  const double worst_clump = std::max(seen_clump, cases / ratio.independent());
  const double clump = seen_clump + (worst_clump - seen_clump) / std::pow(1 + clumps, 2);
  return exact_bounds(events / clump, cases / clump, kind);
}

// False if it is not rare.
bool widen_if_rare(Interval& interval, const Ratio& ratio, MeasureKind kind) {
  const double events = total(ratio.numerator);
  const double cases = total(ratio.denominator);
  // A rate near 1 is its opposite being rare.
  const bool opposite = kind == MeasureKind::rate && events > cases / 2;
  const auto bounds = rare_bounds(opposite ? cases - events : events, cases, ratio, interval.std_error, kind);
  if (bounds) {
    interval.low = std::min(interval.low, opposite ? 1 - bounds->high : bounds->low);
    interval.high = std::max(interval.high, opposite ? 1 - bounds->low : bounds->high);
  }
  interval.low = std::max(interval.low, 0.0);
  if (kind == MeasureKind::rate) interval.high = std::min(interval.high, 1.0);
  return bounds.has_value();
}

// Of a designer's own measure nothing is declared. It is taken not to be negative if some groups are above 0,
// and none below.
Possible possible_for(const Ratio& ratio, MeasureKind kind) {
  if (kind != MeasureKind::mean) return {0, kind == MeasureKind::rate ? 1 : HUGE_VAL, 1};
  Possible possible = ratio.possible;
  const auto [least, most] = std::ranges::minmax(ratio.numerator);
  if (std::isinf(possible.low) && least >= 0 && most > 0) possible.low = 0;
  return possible;
}

// How the groups pull a ratio away from its value.
struct Pulls {
  double groups = 0;  // that hold any cases
  double effective =
      0;          // as many groups, all pulling equally hard, would make the same variance and kurtosis
  double up = 0;  // the hardest pull each way
  double down = 0;
};

Pulls pulls_on(const Ratio& ratio, double value) {
  constexpr double kRoundingError = 1e-12;
  const double cases = total(ratio.denominator);
  Pulls pulls;
  double squares = 0;
  double fourths = 0;
  for (int group = 0; group < kGroups; ++group) {
    const double pull = (ratio.numerator[group] - value * ratio.denominator[group]) / cases;
    pulls.groups += ratio.denominator[group] != 0 ? 1 : 0;
    pulls.up = std::max(pulls.up, pull);
    pulls.down = std::max(pulls.down, -pull);
    squares += pull * pull;
    fourths += pull * pull * pull * pull;
  }
  if (fourths > 0 && std::sqrt(squares) > kRoundingError * std::abs(value))
    pulls.effective = squares * squares / fourths;
  return pulls;
}

// Where a few campaigns make all the spread, or none does, the next odd one may be missing from the sample.
// So each arm has room for one more, as Poisson's bound has. That campaign pulls as hard as the hardest seen,
// and at first as hard as it could; that caution fades as more are seen.
void widen_if_lumpy(Estimate& found, const Ratio& ratio, const Possible& possible) {
  constexpr double kNormalReach = 1.96;
  const Pulls pulls = pulls_on(ratio, found.value);
  const double highest_kurtosis = pulls.groups < 50 ? 3 : 5;  // a normal's is 3, and few groups understate it
  if (pulls.effective * highest_kurtosis >= pulls.groups) return;
  const double campaigns =  // that have cases
      pulls.groups < kGroups
          ? pulls.groups
          : std::max(pulls.groups, std::min(total(ratio.denominator), ratio.independent()));
  const auto arm = [&](double seen, double room) {
    const double worst = std::min(room, unseen_distance(found.value, possible)) / campaigns;
    const double pull = seen + std::max(0.0, worst - seen) / std::pow(1 + pulls.effective, 2);
    return (kUnseenCases - kNormalReach) * pull + kNormalReach * std::hypot(found.interval->std_error, pull);
  };
  Interval& interval = *found.interval;
  interval.low = std::min(interval.low, found.value - arm(pulls.down, found.value - possible.low));
  interval.high = std::max(interval.high, found.value + arm(pulls.up, possible.high - found.value));
}

}  // namespace

// Working it out each time would be half the cost of a page of results in WebAssembly.
double standard_errors_in_reach(int groups) {
  thread_local std::map<int, double> known;
  double& reach = known[groups];
  if (reach == 0) reach = quantile(boost::math::students_t(groups - 1), 1 - kTail);
  return reach;
}

std::optional<Estimate> contrast(const std::vector<Term>& terms) {
  double value = 0;
  const bool by_sets =
      std::ranges::any_of(terms, [](const Term& term) { return term.ratio.sampled_battles > 0; });
  const int independent = by_sets ? kSets : kGroups;
  double groups = independent;  // that hold any cases
  GroupSums pull{};             // the delta method: how far each group pulls the value
  Range unsure;                 // how much lower or higher it may be, apart from luck
  for (const auto& [weight, ratio] : terms) {
    const double cases = total(ratio.denominator);
    if (cases == 0) return std::nullopt;
    const double mean = total(ratio.numerator) / cases;
    value += weight * mean;
    (weight > 0 ? unsure.low : unsure.high) += std::abs(weight) * ratio.unsure.low / cases;
    (weight > 0 ? unsure.high : unsure.low) += std::abs(weight) * ratio.unsure.high / cases;
    std::bitset<kGroups> with_cases;
    GroupSums own{};  // added whole, so that equal terms cancel exactly
    for (int group = 0; group < kGroups; ++group) {
      own[group % independent] += weight * (ratio.numerator[group] - mean * ratio.denominator[group]) / cases;
      if (ratio.denominator[group] != 0) with_cases.set(group % independent);
    }
    std::ranges::transform(pull, own, pull.begin(), std::plus());
    groups = std::min(groups, static_cast<double>(with_cases.count()));
  }
  if (groups < 2) return Estimate{value};
  const double std_error =
      std::sqrt(std::inner_product(pull.begin(), pull.end(), pull.begin(), 0.0) * groups / (groups - 1));
  const double reach = std_error * standard_errors_in_reach(static_cast<int>(groups));
  if (terms.size() > 1 && value == 0 && std_error == 0) unsure = {};  // equal terms are wrong alike
  return Estimate{value, Interval{std_error, value - reach - unsure.low, value + reach + unsure.high},
                  static_cast<int>(groups)};
}

std::optional<Estimate> plain_estimate(const Ratio& ratio, MeasureKind kind) {
  std::optional<Estimate> result = contrast({{1, ratio}});
  if (result && result->interval && kind != MeasureKind::mean) widen_if_rare(*result->interval, ratio, kind);
  return result;
}

double unseen_distance(double value, const Possible& possible) {
  const double distance = std::max(std::abs(value), possible.jump);
  return distance > 0 ? distance : 1;
}

std::optional<Estimate> estimate(const Ratio& ratio, MeasureKind kind) {
  std::optional<Estimate> result = contrast({{1, ratio}});
  if (result)
    result->is_ruled_out = kind != MeasureKind::mean && ratio.possible.high == 0 && result->value == 0;
  if (!result || !result->interval) return result;
  Interval& interval = *result->interval;
  if (kind != MeasureKind::mean && widen_if_rare(interval, ratio, kind)) return result;
  const Possible possible = possible_for(ratio, kind);
  widen_if_lumpy(*result, ratio, possible);
  interval.low = std::max(interval.low, std::min(possible.low, result->value));
  interval.high = std::min(interval.high, std::max(possible.high, result->value));
  return result;
}

Results results_of(const std::vector<Measure>& measures, const Tally& tally) {
  Results results{tally.campaigns()};
  int index = 0;
  for (const Measure& measure : measures)
    results.estimates.push_back(estimate(tally.measure(index++), measure.kind));
  return results;
}

}  // namespace wargauge
