#include "cli/tune_summary.hpp"

#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "cli/layout.hpp"
#include "cli/terminal.hpp"
#include "experiments/tune/advice.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::string write_edits(const char* heading, std::span<const std::size_t> places, const Edits& edits,
                        const std::vector<Goal>& goals, const Tuning& tuning) {
  std::string text = bold(heading) + '\n';
  for (const std::size_t place : places) {
    const Attempt& attempt = tuning.attempts[place];
    text += paragraph(attempt_in_words(edits, attempt), "  ");
    std::vector<Cells> rows;
    rows.reserve(goals.size());
    for (std::size_t i = 0; i < goals.size(); ++i)
      rows.push_back({goals[i].quantity.measure.key, judged(goals[i], attempt.estimates[i])});
    for (const std::string& line : aligned(rows)) text += fmt::format("      {}\n", trim(line));
  }
  return text + (places.empty() ? "  None was found.\n\n" : "\n");
}

}  // namespace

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

SideEffects side_effects_of(const Comparison& effects, const std::vector<Goal>& goals) {
  std::vector<Cells> rows = {{"Measure", "as written", "with the edit", "change", ""}};
  std::vector<std::string> unclear;
  for (const Change& change : effects.variants.back().changes) {
    const Measure& measure = change.measure;
    if (std::ranges::any_of(
            goals, [&measure](const Goal& goal) { return goal.quantity.measure.key == measure.key; }))
      continue;
    if (change.difference && change.verdict == Verdict::unclear) unclear.push_back(measure.key);
    if (!change.moved()) continue;
    rows.push_back({measure.key, table_figure(change.before, measure.kind),
                    table_figure(change.after, measure.kind),
                    difference_figure(change.difference, measure.kind), change.verdict_in_words()});
  }
  const std::string doubt =
      unclear.empty() ? "" : fmt::format(" There are too few campaigns to say so of {}.", listed(unclear));
  return {rows, "No other measure moves by more than a point, or 1%." + doubt};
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

std::string write_tuning(const Edits& edits, const std::vector<Goal>& goals, const TuneOptions& options,
                         const Tuning& tuning) {
  std::string text =
      write_answer(find_advice(edits, options, tuning)) + '\n' + table(goal_rows(goals, tuning), "  ") + '\n';
  if (tuning.effects) {
    const auto [rows, others] = side_effects_of(*tuning.effects, goals);
    text += bold("Side effects") + '\n' + (rows.size() > 1 ? table(rows, "  ") : "") +
            paragraph(others, "  ") + '\n' +
            write_edits("Runners-up", std::span(tuning.winners).subspan(1), edits, goals, tuning);
  } else if (tuning.winners.empty()) {
    text += write_edits("Nearest misses", tuning.misses, edits, goals, tuning);
  }
  return text + notes(notes_on(edits, tuning)) + paragraph(tune_legend(edits, options, tuning));
}

}  // namespace wargauge::cli
