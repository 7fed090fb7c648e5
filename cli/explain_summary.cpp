#include "cli/explain_summary.hpp"

#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "cli/layout.hpp"
#include "experiments/explain/findings.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"

namespace wargauge::cli {
namespace {

Cells price_heading(const std::string& label, bool has_control) {
  Cells cells = {label, "after a win", "after a loss", "difference"};
  if (has_control) cells.insert(cells.end(), {"in the control", "carry-over"});
  return cells;
}

Cells price_row(const std::string& label, const Price& price) {
  const MeasureKind kind = price.change.measure.kind;
  Cells cells = {label, table_figure(price.change.before, kind), table_figure(price.change.after, kind),
                 difference_figure(price.change.difference, kind)};
  if (price.control)
    cells.insert(cells.end(), {difference_figure(price.control->difference, kind),
                               difference_figure(price.carried->difference, kind)});
  return cells;
}

// Every round at first, and then ever fewer, while enough campaigns last.
bool is_shown(const Price& price) {
  constexpr int kEvery = 6;
  constexpr int kSome = 16;
  const int later = price.rounds_later;
  return price.has_enough_cases() && (later <= kEvery || later % (later <= kSome ? 4 : 12) == 0);
}

std::string write_causes(const Ranking& ranking, bool assumed) {
  constexpr std::size_t kMostRows = 12;
  std::vector<Cells> rows = {{assumed ? "Assumption" : "Rule", "is", "off", "gives", "change", ""}};
  std::size_t left_out = 0;
  for (const auto& [parameter, as_written, change] : ranking.causes) {
    if (parameter.assumed != assumed) continue;
    if (rows.size() > kMostRows && !change.moved()) {
      ++left_out;
      continue;
    }
    rows.push_back({parameter.key, as_written, to_toml(*parameter.off), ranking.quantity.figure(change.after),
                    difference_figure(change.difference, change.measure.kind), change.verdict_in_words()});
  }
  if (rows.size() == 1 || !ranking.as_written) return "";
  return table(rows, "  ") +
         (left_out > 0
              ? fmt::format("  explain.csv has {} more, with no clear effect that matters.\n", left_out)
              : "") +
         '\n';
}

}  // namespace

std::vector<Cells> outcome_rows(const Stage& stage, const BadNight& night) {
  std::vector<Cells> rows = {price_heading(stage.shape.players[night.seat], stage.control.has_value())};
  for (const Price& price : night.outcomes) rows.push_back(price_row(price.change.measure.sentence, price));
  return rows;
}

std::string write_bad_night(const Stage& stage, const BadNight& night) {
  std::string text = write_answer(find_price(stage.shape, night));
  if (night.outcomes.empty()) return text;
  text += '\n' + table(outcome_rows(stage, night), "  ");
  if (night.condition.empty()) return text;
  std::vector<Cells> rows = {
      price_heading("Their " + stage.shape.words.condition, stage.control.has_value())};
  for (const Price& price : night.condition) {
    if (is_shown(price))
      rows.push_back(price_row(count_of(price.rounds_later, stage.shape.words.round) + " later", price));
  }
  return text + '\n' + table(rows, "  ") +
         (night.lengths_vary ? "  Each row counts only the campaigns that last so long.\n" : "");
}

std::string write_blame(const Blame& blame) {
  std::string text;
  for (const Ranking& ranking : blame.rankings)
    text +=
        write_answer(find_cause(ranking)) + '\n' + write_causes(ranking, false) + write_causes(ranking, true);
  return text + notes(blame.notes);
}

std::vector<std::string> explain_legend(const Stage& stage) {
  return {
      "Each ± is a 95% interval, and differences of rates are in percentage points. Rules are switched off "
      "one at a time, so their effects need not add up. Higher or lower means that it is not luck; small or "
      "negligible, within a point or 1%.",
      stage.control
          ? stage.shape.control + " Carry-over is the difference under the rules, less that in the control."
          : "These rules have no control, so nothing is put down to carry-over.",
      stage.shape.assumptions};
}

}  // namespace wargauge::cli
