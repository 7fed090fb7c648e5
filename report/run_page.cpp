#include <fmt/format.h>

#include <algorithm>

#include "analysis/figures.hpp"
#include "experiments/inactive.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

constexpr const char* kEveryMeasure = "Every measure";

Table every_measure(std::span<const NamedBatch> variants) {
  const std::vector<Measure>& measures = variants.front().batch.shape().measures;
  Cells columns;
  std::vector<Cells> figures(measures.size());
  for (const auto& [name, batch] : variants) {
    columns.push_back(name);
    const Results results = results_of(measures, batch.tally());
    for (std::size_t i = 0; i < measures.size(); ++i)
      figures[i].push_back(table_figure(results.estimates[i], measures[i].kind));
  }
  return measure_table(measures, columns, figures);
}

std::vector<Cells> seat_rows(const Batch& batch) {
  const Shape& shape = batch.shape();
  const std::vector<Measure> measures = seat_measures(shape.words);
  std::vector<Cells> rows = {
      {"Players", "finishes top", "ever " + shape.words.out, "final " + shape.words.holdings}};
  for (int player = 0; player < shape.player_count(); ++player) {
    Cells& row = rows.emplace_back(Cells{fmt::format("  {:.25}", shape.players[player])});
    for (int index = 0; index < seat::kCount; ++index) {
      const MeasureKind kind = measures[index].kind;
      row.push_back(table_figure(estimate(batch.tally().of_seat(player, index), kind), kind));
    }
  }
  return rows;
}

Section excess_section(const Batch& batch, const Batch& control) {
  Comparison comparison{{}, {{.changes = find_changes(control, batch, false)}}};
  judge(std::span(&comparison, 1), {});
  return {.heading = "What the rules add",

          .charts = {rate_changes("These rules, less the control", comparison.variants.front().changes)},
          .caption = batch.shape().control};
}

std::string run_legend(const Trial& trial) {
  std::string text = "Each ± is a 95% interval. ";
  if (trial.variants().size() > 1) return text + trial.variants().front().batch.shape().control;
  if (!control_of(trial.rules().front())) return text;
  return text +
         "Luck alone makes streaks and leaders; without the control, these figures do not say how much the "
         "rules add.";
}

std::string precision_in_words(const Trial& trial, double wanted) {
  const Shape& shape = trial.variants().front().batch.shape();
  const WidestRate widest = widest_rate(trial.variants());
  return fmt::format("{} ±{}. The slowest to settle was {} in {}, at ±{:.2g}.",
                     widest.half_width <= wanted ? "Every rate with any cases is within"
                     : shape.sampled_battles > 0 ? "The limit on " + shape.sample_key + " came before"
                                                 : "The limit on campaigns came before",
                     wanted, widest.measure, widest.variant, widest.half_width);
}

}  // namespace

Page run_page(const Trial& trial, std::optional<double> precision, const Batch* baseline) {
  const Rules& rules = trial.rules().front();
  const Batch& batch = trial.variants().front().batch;
  const Batch* control = trial.variants().size() > 1 ? &trial.variants()[1].batch : nullptr;
  const Shape& shape = batch.shape();
  Page page{.subject = rules.name,
            .subtitle = played_in_words(shape, trial.campaigns(), batch.seed()),
            .cautions = inactive_settings(rules),
            .preface = why_no_control(rules, shape),
            .legend = run_legend(trial),
            .assumptions = {shape.assumptions}};
  for (const Finding& finding :
       find_verdict(shape, batch.tally(), control != nullptr ? &control->tally() : nullptr))
    page.verdict.push_back({finding.conclusion, {finding.evidence}});
  if (precision) page.assumptions.push_back(precision_in_words(trial, *precision));

  std::vector<NamedBatch> series = {{"these rules", batch}};
  if (control != nullptr) series.push_back({kControlName, *control});
  const Table table = every_measure(series);
  if (baseline != nullptr) series.insert(series.begin() + 1, {"baseline", *baseline});
  page.sections.push_back(rounds_section(series));
  if (control != nullptr) page.sections.push_back(excess_section(batch, *control));
  page.sections.push_back(
      {.heading = kEveryMeasure, .tables = {table}, .caption = "Each ± is a 95% interval."});
  if (rules.has_roster()) page.sections.push_back({.heading = "The players", .tables = {{seat_rows(batch)}}});
  return page;
}

void add_story(Page& page, const Batch& batch, const Execution& execution) {
  const int measure = batch.shape().headline ? batch.shape().headline->measure : core::spiral_rate;
  const ChosenCampaign chosen =
      choose_campaign(batch.campaign(), batch.seed(), measure,
                      std::min(batch.tally().campaigns(), kShortestSearch), execution);
  const auto place = std::ranges::find(page.sections, kEveryMeasure, &Section::heading);
  page.sections.insert(place, story_section(batch.campaign(), batch.seed(), chosen, execution))->heading =
      "One campaign";
}

}  // namespace wargauge
