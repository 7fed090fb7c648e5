#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "cli/layout.hpp"
#include "cli/report/marks.hpp"
#include "cli/report/pages.hpp"
#include "cli/report/rounds.hpp"
#include "cli/report/story.hpp"
#include "cli/summary.hpp"
#include "experiments/find_campaign.hpp"
#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"

namespace wargauge::cli {
namespace {

constexpr const char* kEveryMeasure = "Every measure";

Table every_measure(std::span<const NamedBatch> variants) {
  Table table{"", {{"Measure"}}};
  const std::vector<Measure>& measures = variants.front().batch.shape().measures;
  for (const Measure& measure : measures) table.rows.push_back({measure.key});
  for (const auto& [name, batch] : variants) {
    table.rows.front().push_back(name);
    const Results results = results_of(measures, batch.tally());
    for (std::size_t i = 0; i < measures.size(); ++i)
      table.rows[i + 1].push_back(table_figure(results.estimates[i], measures[i].kind));
  }
  table.rows.front().emplace_back("Meaning");
  for (std::size_t i = 0; i < measures.size(); ++i) table.rows[i + 1].push_back(measures[i].sentence);
  return table;
}

Section excess_section(const Batch& batch, const Batch& control) {
  Comparison comparison{{}, {{.changes = find_changes(control, batch, false)}}};
  judge(std::span(&comparison, 1), {});
  return {.heading = "What the rules add",
          .answers = {{"", {batch.shape().control}}},
          .charts = {rate_changes("These rules, less the control", comparison.variants.front().changes)}};
}

}  // namespace

Page run_page(const Rules& rules, const Batch& batch, const Batch* control, const Batch* baseline) {
  const Shape& shape = batch.shape();
  Page page{rules.name, played_in_words(shape, batch.tally().campaigns(), batch.seed())};
  for (const Finding& finding :
       find_verdict(shape, batch.tally(), control != nullptr ? &control->tally() : nullptr))
    page.verdict.push_back({finding.conclusion, {finding.evidence}});
  // A bare figure, such as a script's own, makes no headline.
  std::ranges::stable_sort(page.verdict, {}, [](const Answer& answer) { return answer.conclusion.empty(); });
  page.notes = inactive_settings(rules);
  if (!shape.no_control.empty()) page.sections.push_back({"", {{"", {shape.no_control}}}});

  std::vector<NamedBatch> series = {{"these rules", batch}};
  if (control != nullptr) series.push_back({kControlName, *control});
  const Table table = every_measure(series);
  if (baseline != nullptr) series.insert(series.begin() + 1, {"baseline", *baseline});
  page.sections.push_back(rounds_section(series));
  if (control != nullptr) page.sections.push_back(excess_section(batch, *control));
  page.sections.push_back(
      {.heading = kEveryMeasure, .answers = {{"", {"Each ± is a 95% interval."}}}, .tables = {table}});
  if (rules.has_roster())
    page.sections.push_back({.heading = "The players", .tables = {{"", seat_rows(batch)}}});
  page.assumptions = {shape.assumptions};
  return page;
}

void add_story(Page& page, const Batch& batch) {
  const int measure = batch.shape().headline ? batch.shape().headline->measure : core::spiral_rate;
  const Telling telling = find_telling(batch.campaign(), batch.seed(), measure,
                                       std::min(batch.tally().campaigns(), kShortestSearch));
  page.sections.insert(std::ranges::find(page.sections, kEveryMeasure, &Section::heading),
                       story_section(batch.campaign(), batch.seed(), telling.number, telling.introduction));
}

}  // namespace wargauge::cli
