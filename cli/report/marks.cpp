#include "cli/report/marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/figures.hpp"

namespace wargauge::cli {

Mark mark_of(std::string series, Value x, const Estimate& estimate, std::string text) {
  Mark mark{std::move(series), std::move(x), estimate.value, std::move(text)};
  if (estimate.interval) mark.range = {estimate.interval->low, estimate.interval->high};
  return mark;
}

Mark mark_of(std::string name, const Change& change) {
  Mark mark = mark_of("", std::move(name), *change.difference,
                      difference_figure(change.difference, change.measure.kind));
  mark.faint = !change.moved();
  return mark;
}

Chart rate_changes(std::string title, const std::vector<Change>& changes) {
  Chart chart{Chart::Kind::intervals,
              std::move(title),
              "In percentage points, with 95% intervals. Grey ones are too small to matter, or may be luck.",
              "measure",
              "points",
              true};
  std::vector<Mark>& marks = chart.marks;
  for (const Change& change : changes) {
    if (change.measure.kind == MeasureKind::rate && change.difference &&
        (change.before->value != 0 || change.after->value != 0))
      marks.emplace_back(mark_of(change.measure.key, change)).label = change.measure.sentence;
  }
  std::ranges::stable_sort(marks, std::greater(), [](const Mark& mark) { return std::abs(mark.value); });
  if (constexpr std::size_t kMostBars = 16; marks.size() > kMostBars) {
    marks.resize(kMostBars);
    chart.caption += fmt::format(" These are the {} largest.", kMostBars);
  }
  return chart;
}

Chart curve_of(const Measure& measure, const std::string& key) {
  return {Chart::Kind::curves, measure.key,
          measure.sentence,    key,
          measure.key,         measure.kind == MeasureKind::rate};
}

}  // namespace wargauge::cli
