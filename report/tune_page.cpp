#include <fmt/format.h>

#include <algorithm>

#include "analysis/figures.hpp"
#include "experiments/inactive.hpp"
#include "experiments/tune/search.hpp"
#include "io/text.hpp"
#include "report/findings.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

std::string judged(const Goal& goal, const std::optional<Estimate>& estimate) {
  const char* unmet = !estimate ? "" : goal.is_missed(estimate) ? " missed" : " unclear";
  return goal.quantity.figure(estimate) + (goal.is_met(estimate) ? " met" : unmet);
}

std::vector<Cells> goal_rows(const std::vector<Goal>& goals, const Tuning& tuning) {
  const bool has_edit = tuning.effects.has_value();
  std::vector<Cells> rows = {{"Goal", "", "as written", has_edit ? "with the edit" : ""}};
  for (std::size_t i = 0; i < goals.size(); ++i) {
    rows.push_back({goals[i].quantity.measure.key, goals[i].in_words(),
                    judged(goals[i], tuning.attempts.front().estimates[i]),
                    has_edit ? judged(goals[i], tuning.attempts[tuning.winners.front()].estimates[i]) : ""});
  }
  return rows;
}

Section edits_section(const char* heading, std::span<const std::size_t> places, const Edits& edits,
                      const std::vector<Goal>& goals, const Tuning& tuning) {
  Table table{
      .rows = {{"Edit"}}, .layout = Table::Layout::stacked, .note = places.empty() ? "None was found." : ""};
  for (const Goal& goal : goals) table.rows.front().push_back(goal.quantity.measure.key);
  for (const std::size_t place : places) {
    const Attempt& attempt = tuning.attempts[place];
    Cells& row = table.rows.emplace_back(Cells{attempt_in_words(edits, attempt)});
    for (std::size_t i = 0; i < goals.size(); ++i) row.push_back(judged(goals[i], attempt.estimates[i]));
  }
  return {.heading = heading, .tables = {table}, .needs_heading = true};
}

Table side_effects_table(const Comparison& effects, const std::vector<Goal>& goals, Audience audience) {
  std::vector<Cells> rows = {{"Measure", "as written", "with the edit", "change", ""}};
  int unclear = 0;
  for (const Change& change : effects.variants.back().changes) {
    const Measure& measure = change.measure;
    if (std::ranges::any_of(
            goals, [&measure](const Goal& goal) { return goal.quantity.measure.key == measure.key; }))
      continue;
    if (change.difference && change.verdict == Verdict::unclear) ++unclear;
    if (!change.moved()) continue;
    rows.push_back({measure.key, table_figure(change.before, measure.kind),
                    table_figure(change.after, measure.kind),
                    difference_figure(change.difference, measure.kind), change.verdict_in_words()});
  }
  const std::string doubt =
      unclear == 0
          ? ""
          : fmt::format(" There are too few campaigns to say so of {}{}.", count_of(unclear, "measure"),
                        worded_for(audience, ", which compare.csv calls unclear", ""));
  return {.rows = rows, .note = "No other measure moves by more than a point, or 1%." + doubt};
}

// A seat has a bar only if its chances have moved.
Chart side_effects_chart(const Comparison& effects) {
  std::vector<Change> changes = effects.variants.back().changes;
  std::erase_if(changes, [of_seats = seat_measures({}).front().topic](const Change& change) {
    return (change.measure.topic == of_seats || is_of_a_seat(change.measure)) && !change.moved();
  });
  return rate_changes("With the edit, less as written", changes);
}

std::string searched_in_words(const Shape& shape, const TuneOptions& options) {
  return fmt::format("{}; up to {} of each edit, seed {}; checked on seed {}.", shape.setting,
                     count_of(static_cast<std::int64_t>(options.campaigns), "campaign"), options.seed,
                     options.seed + 1);
}

std::string tune_legend(const Edits& edits, const TuneOptions& options, const Tuning& tuning) {
  return "Each ± is a 95% interval, and differences of rates are in percentage points. A goal is met only if "
         "the whole interval meets it. All these figures are from fresh luck, which had no part in the "
         "search. " +
         cost_in_words(edits, options, tuning);
}

}  // namespace

Page tune_page(const Shape& shape, const Edits& edits, const std::vector<Goal>& goals,
               const TuneOptions& options, const Tuning& tuning) {
  Page page{.subject = edits.rules().name,
            .title = edits.rules().name + ": the smallest fix",
            .subtitle = searched_in_words(shape, options),
            .cautions = inactive_settings(edits.rules()),
            .verdict = {find_advice(edits, options, tuning)},
            .sections = {{.heading = "The goals", .tables = {{goal_rows(goals, tuning)}}, .supports = 0}},
            .notes = notes_on(edits, tuning),
            .assumptions = {tune_legend(edits, options, tuning), shape.assumptions}};
  page.brief = page.sections.front().tables.front();
  if (tuning.effects) {
    // A terminal has the side effects before the runners-up, and a page after them, with their chart.
    Table effects = side_effects_table(*tuning.effects, goals, edits.rules().audience);
    effects.shown = Table::Shown::without_charts;
    page.sections.push_back({.heading = "Side effects", .tables = {effects}, .needs_heading = true});
    page.sections.push_back(
        edits_section("Runners-up", std::span(tuning.winners).subspan(1), edits, goals, tuning));
    effects.shown = Table::Shown::with_charts;
    page.sections.push_back(
        {.heading = "Side effects", .charts = {side_effects_chart(*tuning.effects)}, .tables = {effects}});
    page.sections.push_back(
        {.heading = "The rules with the edit",
         .files = {{"tuned.toml",
                    tuned_rules(edits, goals, tuning.attempts[tuning.winners.front()].edit, Carry::all)}}});
  } else if (tuning.winners.empty()) {
    page.sections.push_back(edits_section("Nearest misses", tuning.misses, edits, goals, tuning));
  }
  return page;
}

}  // namespace wargauge
