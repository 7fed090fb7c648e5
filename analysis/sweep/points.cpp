#include "analysis/sweep/points.hpp"

#include <algorithm>

#include "analysis/quantity.hpp"

namespace wargauge {

void keep_reported(SweepOutline& outline, Points& points, const std::vector<std::string>& named) {
  std::vector<std::size_t> kept;
  std::vector<Measure> measures;
  for (std::size_t i = 0; i < outline.measures.size(); ++i) {
    if (!is_always_reported(outline.measures[i]) && std::ranges::count(named, outline.measures[i].key) == 0)
      continue;
    kept.push_back(i);
    measures.push_back(outline.measures[i]);
  }
  outline.measures = std::move(measures);
  points = [kept, all = std::move(points)](const std::function<void(const Point&)>& visit) {
    all([&](const Point& point) {
      Point narrowed{point.number, point.values, {point.results.campaigns}, point.skipped};
      for (std::size_t i = 0; i < kept.size() && point.skipped.empty(); ++i)
        narrowed.results.estimates.push_back(point.results.estimates[kept[i]]);
      visit(narrowed);
    });
  };
}

}  // namespace wargauge
