#include "analysis/sweep/slices.hpp"

#include <cmath>

namespace wargauge {
namespace {

constexpr std::size_t kMostOnCurve = 48;
constexpr std::size_t kMostOnMap = 24;

// One more than can be drawn, if there are so many.
std::vector<std::set<Value>> values_taken(std::size_t factors, const Points& points) {
  std::vector<std::set<Value>> taken(factors);
  points([&taken](const Point& point) {
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (taken[i].size() <= kMostOnCurve) taken[i].insert(point.values[i]);
    }
  });
  return taken;
}

class Grouping {
 public:
  // A factor with over `most` numbers is cut into about so many `bands`, of a round width.
  Grouping(const std::set<Value>& taken, const FactorSeen& seen, std::size_t most, double bands) {
    const std::optional<double> low = to_number(seen.lowest);
    const std::optional<double> high = to_number(seen.highest);
    if (taken.size() <= most || !low || !high) {
      kept_ = {taken.begin(),
               std::next(taken.begin(), static_cast<std::ptrdiff_t>(std::min(most, taken.size())))};
      return;
    }
    const double least = (*high - *low) / std::clamp(bands, 3.0, static_cast<double>(most));
    const double unit = std::pow(10.0, std::floor(std::log10(least)));
    for (const double times : {10, 5, 2, 1}) width_ = unit * times >= least ? unit * times : width_;
    last_band_ = std::ceil(*high / width_ - kSlack) - 1;
  }

  bool is_banded() const { return width_ > 0; }

  std::optional<Value> place_of(const Value& value) const {
    if (is_banded())
      return (std::min(std::floor(*to_number(value) / width_ + kSlack), last_band_) + 0.5) * width_;
    return kept_.contains(value) ? std::optional(value) : std::nullopt;
  }

 private:
  static constexpr double kSlack = 1e-9;  // 0.3 / 0.1 is 3

  std::set<Value> kept_;
  double width_ = 0;
  double last_band_ = 0;
};

void add(Slice::Cell& cell, const Estimate& estimate) {
  if (cell.points++ == 0) cell = {1, estimate.value, estimate.value, estimate.value, estimate};
  cell.mean += (estimate.value - cell.mean) / static_cast<double>(cell.points);
  cell.lowest = std::min(cell.lowest, estimate.value);
  cell.highest = std::max(cell.highest, estimate.value);
}

}  // namespace

void fill_slices(std::vector<Slice>& slices, const Survey& survey, const Points& points) {
  const std::vector<std::set<Value>> taken = values_taken(survey.factors.size(), points);
  const auto count = static_cast<double>(survey.points);
  std::vector<Grouping> on_curve;
  std::vector<Grouping> on_map;
  for (std::size_t i = 0; i < taken.size(); ++i) {
    on_curve.emplace_back(taken[i], survey.factors[i], kMostOnCurve, taken.size() == 1 ? count : count / 16);
    on_map.emplace_back(taken[i], survey.factors[i], kMostOnMap, std::sqrt(count / 4));
  }
  for (Slice& slice : slices)
    slice.is_banded = slice.down ? on_map[slice.across].is_banded() || on_map[*slice.down].is_banded()
                                 : on_curve[slice.across].is_banded();
  points([&](const Point& point) {
    if (!point.skipped.empty()) return;
    for (Slice& slice : slices) {
      const std::optional<Estimate>& estimate = point.results.estimates[slice.measure];
      const auto across = (slice.down ? on_map : on_curve)[slice.across].place_of(point.values[slice.across]);
      const auto down = slice.down ? on_map[*slice.down].place_of(point.values[*slice.down]) : Value();
      if (estimate && across && down) add(slice.cells[{*across, *down}], *estimate);
    }
  });
}

}  // namespace wargauge
