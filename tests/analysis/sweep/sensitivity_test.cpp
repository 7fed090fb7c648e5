#include "analysis/sweep/sensitivity.hpp"

#include <cmath>

#include "experiments/sweep/layout.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

// Of the keys' levels times their weights, added up.
std::vector<Sensitivity> indices_of_sum(const Layout& layout, const std::vector<double>& weights) {
  const Points points = [&](const std::function<void(const Point&)>& visit) {
    for (std::uint64_t number = 0; number < layout.points(); ++number) {
      Point point{number};
      double sum = 0;
      for (const std::uint64_t level : layout.at(number)) {
        sum += weights[point.values.size()] * static_cast<double>(level);
        point.values.emplace_back(static_cast<std::int64_t>(level));
      }
      point.results = {1, {Estimate{sum, Interval{0, sum, sum}}}};
      visit(point);
    }
  };
  SweepOutline outline;
  outline.factors.resize(weights.size());
  outline.measures.resize(1);
  Survey survey(outline);
  points([&survey](const Point& point) { survey.add(point); });
  return find_sensitivity(survey, points).at(0);
}

}  // namespace

TEST_CASE("sensitivity intervals cover the truth from few samples", "[release]") {
  const int keys = GENERATE(5, 10);
  const std::uint64_t levels = GENERATE(2, 1000);
  const std::uint64_t samples = GENERATE(16, 25, 64);
  CAPTURE(keys, levels, samples);
  int covered = 0;
  int tried = 0;
  for (int seed = 0; seed < 20; ++seed) {
    // In a sum, both of a key's indices are its squared weight's share. Each key takes a turn at dominating.
    std::vector<double> weights(keys, 1);
    weights[seed % keys] = 5;
    const auto found = indices_of_sum(
        {Design::sobol, std::vector(keys, levels), samples, static_cast<std::uint64_t>(seed)}, weights);
    for (int key = 0; key < keys; ++key) {
      const double exact = std::pow(weights[key], 2) / (24 + keys);
      for (const Share& share : {found.at(key).first_order, found.at(key).total}) {
        covered += share.low <= exact && exact <= share.high ? 1 : 0;
        ++tried;
      }
    }
    CHECK(found[seed % keys].total.low > 0.05);  // covering by saying nothing would not do
  }
  CHECK(covered >= 0.95 * tried);
}

}  // namespace wargauge::test
