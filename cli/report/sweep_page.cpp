#include <fmt/format.h>

#include <numeric>

#include "analysis/figures.hpp"
#include "analysis/sweep/slices.hpp"
#include "cli/report/marks.hpp"
#include "cli/report/pages.hpp"
#include "cli/sweep_ranking.hpp"
#include "cli/sweep_summary.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

// These keep a page small, however large the sweep.
constexpr std::size_t kMostMeasures = 6;
constexpr std::size_t kMostCurves = 4;  // for each
constexpr std::size_t kMostShares = 20;

Chart shares_chart(const SweepOutline& outline, const SweepDigest& digest, int measure,
                   std::vector<std::size_t> order) {
  const std::vector<Sensitivity>& indices = digest.sensitivity[measure];
  Chart chart{Chart::Kind::intervals,
              "What it depends on",
              indices.empty()
                  ? "The share of its variation that a fitted surface cannot explain without each parameter."
                  : "The share of its variation that each parameter has a part in, with 95% intervals.",
              "parameter",
              "share of the variation",
              true};
  chart.caption += " That depends on how widely each is varied.";
  order.resize(order.size() == 1 ? 0 : std::min(order.size(), kMostShares));
  for (const std::size_t factor : order) {
    const std::string& key = outline.factors[factor].key;
    if (indices.empty()) {
      const double share = digest.surfaces[measure]->effects[factor].share;
      chart.marks.push_back({"", key, share, whole_percent(share)});
    } else {
      const auto& [alone, total] = indices[factor];
      chart.marks.push_back({"", key, total.value,
                             fmt::format("{}; alone {}", with_interval(total), whole_percent(alone.value)),
                             Mark::Band{total.low, total.high}});
    }
  }
  return chart;
}

void add_slices(int measure, std::vector<std::size_t> order, std::size_t factors,
                std::vector<Slice>& slices) {
  if (order.empty()) {
    order.resize(factors);
    std::iota(order.begin(), order.end(), 0);
  }
  for (std::size_t i = 0; i < std::min(order.size(), kMostCurves); ++i) slices.push_back({measure, order[i]});
  if (order.size() > 1) slices.push_back({measure, order[0], order[1]});
}

std::string plain_figure(double number, MeasureKind kind) {
  return kind == MeasureKind::rate ? fmt::format("{:.3g}%", 100 * number) : fmt::format("{:.4g}", number);
}

Chart slice_chart(const SweepOutline& outline, const Slice& slice) {
  const Measure& measure = outline.measures[slice.measure];
  const Factor& across = outline.factors[slice.across];
  const bool is_averaged =
      std::ranges::any_of(slice.cells, [](const auto& cell) { return cell.second.points > 1; });
  Chart chart = curve_of(measure, across.key);
  chart.title = "By " + across.key;
  chart.caption = is_averaged
                      ? "The average over the points, in a band from the lowest of them to the highest."
                      : "With 95% intervals.";
  if (slice.down) {
    chart.kind = Chart::Kind::heat;
    chart.rows = outline.factors[*slice.down].key;
    chart.title += " and " + chart.rows;
    chart.caption = is_averaged ? "Each cell is the average of its points." : "";
  }
  if (slice.is_banded) chart.caption += " Nearby values are taken together.";
  // A limit that may be "none" is a choice, with no line through it.
  const auto position = [](const Factor& factor, const Value& value) {
    return factor.kind == ValueKind::choice ? Value(to_text(value)) : value;
  };
  for (const auto& [place, cell] : slice.cells) {
    Mark& mark = chart.marks.emplace_back(
        mark_of("", position(across, place.first), cell.first, table_figure(cell.first, measure.kind)));
    if (is_averaged) {
      mark.value = cell.mean;
      mark.range = {cell.lowest, cell.highest};
      mark.text = plain_figure(cell.mean, measure.kind);
      if (!slice.down)
        mark.text += fmt::format(" (from {} to {})", plain_figure(cell.lowest, measure.kind),
                                 plain_figure(cell.highest, measure.kind));
    }
    if (!slice.down) continue;
    mark.range.reset();
    mark.row = position(outline.factors[*slice.down], place.second);
    mark.label = measure.kind == MeasureKind::rate ? fmt::format("{:.1f}", 100 * cell.mean)
                                                   : fmt::format("{:.3g}", cell.mean);
  }
  return chart;
}

}  // namespace

Page sweep_page(const SweepOutline& outline, const SweepDigest& digest, const std::vector<std::string>& shown,
                const Points& points) {
  Page page{.title = outline.name + ", swept",
            .subtitle = progress_in_words(outline, digest),
            .assumptions = {outline.assumptions}};
  if (digest.survey.points == 0) {
    page.verdict = {{"No point has been played yet."}};
    return page;
  }
  if (shown.size() > kMostMeasures)
    page.notes.push_back(
        fmt::format("only the first {} measures are drawn. The CSV files have them all", kMostMeasures));
  std::vector<Slice> slices;
  for (const std::string& key : std::span(shown).first(std::min(shown.size(), kMostMeasures))) {
    const int measure = find_measure(outline.measures, key);
    const Influence influence = influence_on(outline, digest, measure);
    page.verdict.push_back(influence.answer);
    if (!digest.survey.measures[measure].varies()) continue;
    page.sections.push_back(
        {key, {{"", influence.details}}, {shares_chart(outline, digest, measure, influence.order)}});
    add_slices(measure, influence.order, outline.factors.size(), slices);
  }
  fill_slices(slices, digest.survey, points);
  for (const Slice& slice : slices)
    std::ranges::find(page.sections, outline.measures[slice.measure].key, &Section::heading)
        ->charts.push_back(slice_chart(outline, slice));
  return page;
}

}  // namespace wargauge::cli
