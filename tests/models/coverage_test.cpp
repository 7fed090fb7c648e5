// Part of the conformance suite: every system's intervals are honest on a small sample.
#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "tests/models/conformance_cases.hpp"

namespace wargauge::test {
namespace {

constexpr int kSeedsTried = 100;
constexpr std::uint64_t kCampaignsEach = 100;

struct Tallied {
  std::string name;
  MeasureKind kind;
  std::function<Ratio(const Tally&)> ratio_in;
};

// The campaign's measures, and each seat's.
std::vector<Tallied> everything_measured(const Shape& shape) {
  std::vector<Tallied> all;
  all.reserve(shape.measures.size());
  for (const Measure& measure : shape.measures)
    all.push_back({measure.key, measure.kind,
                   [i = static_cast<int>(all.size())](const Tally& tally) { return tally.measure(i); }});
  for (int player = 0; player < shape.player_count(); ++player) {
    int index = 0;
    for (const Measure& measure : seat_measures(shape.words)) {
      all.push_back({fmt::format("{} of seat {}", measure.key, player + 1), measure.kind,
                     [player, i = index++](const Tally& tally) { return tally.of_seat(player, i); }});
    }
  }
  return all;
}

struct Coverage {
  int intervals = 0;
  int covering = 0;
};

Coverage coverage_of(const Tallied& measure, const std::vector<Tally>& samples, double truth,
                     const ConformanceCases& cases) {
  const double highest = measure.kind == MeasureKind::rate ? 1 : HUGE_VAL;
  const double lowest = std::ranges::count(cases.may_be_negative, measure.name) > 0 ? -HUGE_VAL : 0;
  Coverage coverage;
  for (const Tally& sample : samples) {
    const std::optional<Estimate> found = estimate(measure.ratio_in(sample), measure.kind);
    if (!found || !found->interval) continue;
    const auto [std_error, low, high] = *found->interval;
    CHECK((lowest <= low && low <= found->value && found->value <= high && high <= highest));
    ++coverage.intervals;
    coverage.covering += low <= truth && truth <= high ? 1 : 0;
  }
  return coverage;
}

}  // namespace

// The truth is taken from all the samples together. A measure that covers 95% of the time falls more than 3.5
// standard errors short about once in 700; one that covers 80% of the time does so 97 times in 100.
TEST_CASE("every measure's interval covers at 100 campaigns, and stays within what is possible",
          "[release]") {
  for (const auto& system : registry().systems) {
    const auto campaign = prepare(load_rules(registry(), system->name()));
    std::vector<Tally> samples;
    Tally all(campaign->shape().sums());
    for (int seed = 1; seed <= kSeedsTried; ++seed)
      all.add(samples.emplace_back(play(*campaign, kCampaignsEach, seed)));
    const ConformanceCases cases = cases_of(*system);
    Coverage overall;
    for (const Tallied& measure : everything_measured(campaign->shape())) {
      const std::optional<Estimate> truth = contrast({{1, measure.ratio_in(all)}});
      if (!truth) continue;
      INFO(system->name() << ' ' << measure.name);
      const auto [intervals, covering] = coverage_of(measure, samples, truth->value, cases);
      CHECK(covering >= 0.95 * intervals - 3.5 * std::sqrt(0.95 * 0.05 * intervals));
      overall = {overall.intervals + intervals, overall.covering + covering};
    }
    CHECK(overall.covering >= 0.94 * overall.intervals);
  }
}

}  // namespace wargauge::test
