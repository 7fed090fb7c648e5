#include "cli/report/marks.hpp"
#include "cli/report/pages.hpp"
#include "cli/tune_summary.hpp"
#include "experiments/tune/advice.hpp"
#include "experiments/tune/tune_files.hpp"

namespace wargauge::cli {
namespace {

Section edits_section(const char* heading, std::span<const std::size_t> places, const Edits& edits,
                      const std::vector<Goal>& goals, const Tuning& tuning) {
  Table table{"", {{"Edit"}}};
  for (const Goal& goal : goals) table.rows.front().push_back(goal.quantity.measure.key);
  for (const std::size_t place : places) {
    const Attempt& attempt = tuning.attempts[place];
    Cells& row = table.rows.emplace_back(Cells{attempt_in_words(edits, attempt)});
    for (std::size_t i = 0; i < goals.size(); ++i) row.push_back(judged(goals[i], attempt.estimates[i]));
  }
  if (places.empty()) return {heading, {{"", {"None was found."}}}};
  return {.heading = heading, .tables = {table}};
}

}  // namespace

Page tune_page(const Shape& shape, const Edits& edits, const std::vector<Goal>& goals,
               const TuneOptions& options, const Tuning& tuning) {
  Page page{edits.rules().name + ": the smallest fix",
            searched_in_words(shape, options),
            {find_advice(edits, options, tuning)},
            notes_on(edits, tuning)};
  page.sections.push_back({.heading = "The goals", .tables = {{"", goal_rows(goals, tuning)}}});
  if (tuning.effects) {
    const auto [rows, others] = side_effects_of(*tuning.effects, goals);
    std::vector<Change> changes = tuning.effects->variants.back().changes;
    std::erase_if(changes, [](const Change& change) {
      return change.measure.key.starts_with("top_rate:") && !change.moved();
    });
    page.sections.push_back(
        edits_section("Runners-up", std::span(tuning.winners).subspan(1), edits, goals, tuning));
    page.sections.push_back({.heading = "Side effects",
                             .charts = {rate_changes("With the edit, less as written", changes)},
                             .tables = {{"", rows}}});
    page.sections.push_back({"", {{"", {others}}}});
    page.sections.push_back(
        {.heading = "The rules with the edit",
         .files = {{"tuned.toml", tuned_rules(edits, goals, tuning.attempts[tuning.winners.front()].edit)}}});
  } else if (tuning.winners.empty()) {
    page.sections.push_back(edits_section("Nearest misses", tuning.misses, edits, goals, tuning));
  }
  page.assumptions = {tune_legend(edits, options, tuning), shape.assumptions};
  return page;
}

}  // namespace wargauge::cli
