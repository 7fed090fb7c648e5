#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "cli/compare_summary.hpp"
#include "cli/layout.hpp"
#include "cli/report/marks.hpp"
#include "cli/report/pages.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

constexpr std::size_t kMostVariantsDrawn = 12;  // variants

Table every_change(const Comparison& comparison) {
  const Contender& baseline = comparison.variants.front();
  const auto others = std::span(comparison.variants).subspan(1);
  Table table{"", {{"Measure", baseline.name}}};
  for (const Contender& variant : others) table.rows.front().push_back(variant.name);
  table.rows.front().emplace_back("Meaning");
  for (const Measure& measure : baseline.shape.measures) {
    const std::optional<Estimate>& estimate = baseline.results.estimates[table.rows.size() - 1];
    Cells& row = table.rows.emplace_back(Cells{measure.key, table_figure(estimate, measure.kind)});
    for (const Contender& variant : others) {
      const Change* change = variant.change_in(measure.key);
      row.push_back(change == nullptr ? "not measured"
                                      : difference_figure(change->difference, measure.kind) + ' ' +
                                            change->verdict_in_words());
    }
    row.push_back(measure.sentence);
  }
  return table;
}

Chart across_chart(std::span<const Comparison> comparisons, std::size_t variant) {
  constexpr std::size_t kMostRows = 32;
  const Contender& first = comparisons.front().variants[variant];
  const Measure& measure = first.shape.measures[main_measures(first.shape).front()];
  Chart chart = rate_changes(fmt::format("{}: its change in {}", first.name, measure.key), {});
  chart.x = "assumptions";
  if (comparisons.size() > kMostRows)
    chart.caption += fmt::format(" compare.csv has all {} sets.", comparisons.size());
  for (const Comparison& comparison : comparisons.first(std::min(kMostRows, comparisons.size()))) {
    const Change* change = comparison.variants[variant].change_in(measure.key);
    if (change != nullptr && change->difference)
      chart.marks.push_back(
          mark_of(comparison.departures.empty() ? "as written" : listed(comparison.departures), *change));
  }
  return chart;
}

}  // namespace

Page compare_page(std::span<const Comparison> comparisons, const std::vector<std::string>& descriptions,
                  std::uint64_t seed) {
  const Comparison& as_written = comparisons.front();
  const Contender& baseline = as_written.variants.front();
  std::vector<std::string> names;
  Section differences{"The differences"};
  Section across{fmt::format("Across {} sets of assumptions", comparisons.size())};
  if (comparisons.size() > 1) across.answers = robustness_of(comparisons);
  for (std::size_t i = 1; i < as_written.variants.size(); ++i) {
    const Contender& variant = as_written.variants[i];
    names.push_back(variant.name);
    if (i > kMostVariantsDrawn) continue;
    differences.charts.push_back(
        rate_changes(fmt::format("{}, less {}", variant.name, baseline.name), variant.changes));
    if (comparisons.size() > 1) across.charts.push_back(across_chart(comparisons, i));
  }
  const Section measures{.heading = "Every measure",
                         .answers = {{"",
                                      {fmt::format("Under each variant is its difference from {}, in "
                                                   "percentage points for a rate. Each ± is a 95% interval.",
                                                   baseline.name)}}},
                         .tables = {every_change(as_written)}};
  return {fmt::format("{} against {}", listed(names), baseline.name),
          played_in_words(baseline.shape, baseline.results.campaigns, seed, " each on the same luck"),
          remedies_of(as_written, descriptions),
          {},
          {differences, across, measures},
          assumptions_of(comparisons)};
}

}  // namespace wargauge::cli
