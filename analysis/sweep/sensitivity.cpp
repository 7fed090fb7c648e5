#include "analysis/sweep/sensitivity.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/estimate.hpp"

namespace wargauge {
namespace {

// With f the measure less its mean, and d = f(A with this parameter from B) - f(A).
enum Feature { b_times_d, d_alone, half_d_squared, mean_f, mean_f_squared, kFeatures };
using Features = std::array<double, kFeatures>;

// One parameter's sums over the samples.
class IndexSums {
 public:
  void add(double a, double b, double mixed) {
    const double d = mixed - a;
    const Features features = {b * d, d, d * d / 2, (a + b) / 2, (a * a + b * b) / 2};
    ++count_;
    for (int i = 0; i < kFeatures; ++i) {
      sums_[i] += features[i];
      for (int j = 0; j < kFeatures; ++j) products_[i][j] += features[i] * features[j];
    }
  }

  double variance() const { return mean(mean_f_squared) - mean(mean_f) * mean(mean_f); }

  // Saltelli's estimator of the first order, and Jansen's of the total. Each comes with its slope in every
  // feature, for the delta method.
  Sensitivity indices(double noise) const {
    const double centre = mean(mean_f);
    const double first = (mean(b_times_d) - centre * mean(d_alone)) / variance();
    const double total = mean(half_d_squared) / variance();
    return {share(first, {1, -centre, 0, 2 * centre * first - mean(d_alone), -first}, noise),
            share(total, {0, 0, 1, 2 * centre * total, -total}, noise)};
  }

 private:
  double mean(int feature) const { return sums_[feature] / count_; }

  Share share(double value, const Features& slopes, double noise) const {
    double spread = 0;
    for (int i = 0; i < kFeatures; ++i) {
      for (int j = 0; j < kFeatures; ++j)
        spread += slopes[i] * slopes[j] * (products_[i][j] / count_ - mean(i) * mean(j));
    }
    const double std_error = std::sqrt(std::max(0.0, spread) / (count_ - 1)) / variance();
    const double reach =
        std::max(standard_errors_in_reach(static_cast<int>(count_)) * std_error, kUnseenCases / count_);
    // The points' own errors can move an index's root by as much as the root of their share of the variance.
    const auto bound = [](double index, double shift) {
      return std::pow(std::clamp(std::sqrt(std::clamp(index, 0.0, 1.0)) + shift, 0.0, 1.0), 2);
    };
    const double shown = std::clamp(value, 0.0, 1.0);
    return {shown, std::min(shown, bound(value - reach, -std::sqrt(noise))),
            std::max(shown, bound(std::max(value, 0.0) + reach, std::sqrt(noise)))};
  }

  double count_ = 0;
  Features sums_{};
  std::array<Features, kFeatures> products_{};
};

}  // namespace

std::vector<std::vector<Sensitivity>> find_sensitivity(const Survey& survey, const Points& played) {
  const std::size_t factors = survey.factors.size();
  const std::size_t measures = survey.measures.size();
  const auto has_indices = [&survey](std::size_t i) {
    return survey.measures[i].varies() && survey.measures[i].points == survey.points;
  };

  std::vector<std::vector<IndexSums>> sums(measures, std::vector<IndexSums>(factors));
  std::vector<Point> sample;
  std::uint64_t samples = 0;
  played([&](const Point& point) {
    if (!sample.empty() && sample.front().number / (factors + 2) != point.number / (factors + 2))
      sample.clear();
    sample.push_back(point);
    if (sample.size() < factors + 2) return;
    ++samples;
    for (std::size_t i = 0; i < measures; ++i) {
      const auto f = [&](std::size_t place) {
        return sample[place].results.estimates[i]->value - survey.measures[i].mean;
      };
      for (std::size_t factor = 0; factor < factors && has_indices(i); ++factor)
        sums[i][factor].add(f(0), f(1), f(2 + factor));
    }
  });

  std::vector<std::vector<Sensitivity>> all(measures);
  for (std::size_t i = 0; i < measures && samples >= kFewestSamples; ++i) {
    // A and B may all agree though a mixture differs.
    constexpr double kRoundingError = 1e-9;
    if (!has_indices(i) || sums[i][0].variance() <= kRoundingError * survey.measures[i].squares /
                                                        static_cast<double>(survey.points))
      continue;
    for (const IndexSums& factor : sums[i]) all[i].push_back(factor.indices(survey.measures[i].noise()));
  }
  return all;
}

}  // namespace wargauge
