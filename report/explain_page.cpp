#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "experiments/inactive.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "report/findings.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"

namespace wargauge {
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

Table outcomes_table(const ExplainSetup& setup, const BadNight& night, Table::Shown shown) {
  Table table{{price_heading(setup.shape.players[night.seat], setup.control.has_value())}, shown};
  for (const Price& price : night.outcomes)
    table.rows.push_back(price_row(price.change.measure.sentence, price));
  return table;
}

Table condition_table(const ExplainSetup& setup, const BadNight& night) {
  const Vocabulary& words = setup.shape.words;
  Table table{{price_heading("Their " + words.condition, setup.control.has_value())},
              Table::Shown::without_charts};
  for (const Price& price : night.condition) {
    if (is_shown(price))
      table.rows.push_back(price_row(count_of(price.rounds_later, words.round) + " later", price));
  }
  if (night.lengths_vary && !night.condition.empty())
    table.note = "Each row counts only the campaigns that last so long.";
  return table;
}

Table causes_table(const Ranking& ranking, bool assumed) {
  constexpr std::size_t kMostRows = 12;
  Table table{{{assumed ? "Assumption" : "Rule", "is", "off", "gives", "change", ""}},
              Table::Shown::without_charts};
  std::size_t left_out = 0;
  for (const auto& [parameter, as_written, change] : ranking.causes) {
    if (parameter.assumed != assumed || !ranking.as_written) continue;
    if (table.rows.size() > kMostRows && !change.moved()) {
      ++left_out;
      continue;
    }
    table.rows.push_back(
        {parameter.key, as_written, to_toml(*parameter.off), ranking.quantity.figure(change.after),
         difference_figure(change.difference, change.measure.kind), change.verdict_in_words()});
  }
  if (left_out > 0)
    table.note = fmt::format("explain.csv has {} more, with no clear effect that matters.", left_out);
  return table;
}

Chart aftermath(const std::string& what, const std::string& round, const std::vector<Price>& prices,
                bool lengths_vary) {
  Chart chart{
      Chart::Kind::curves, "Their " + what,
      lengths_vary ? "The average, in campaigns that last so long." : "The average, with its 95% interval.",
      round + "s later", what};
  for (const auto& [series, side] :
       {std::pair("after a win", &Change::before), std::pair("after a loss", &Change::after)}) {
    for (const Price& price : prices) {
      if (price.has_enough_cases())
        chart.marks.push_back(mark_of(series, price.rounds_later, *(price.change.*side),
                                      table_figure(price.change.*side, MeasureKind::mean)));
    }
  }
  return chart;
}

Chart causes_chart(const Ranking& ranking, bool assumed) {
  const Measure& measure = ranking.quantity.measure;
  const bool is_rate = measure.kind == MeasureKind::rate;
  Chart chart{
      Chart::Kind::intervals,
      assumed ? "With each assumption switched off" : "With each rule switched off",
      fmt::format(
          "The change in {}, with 95% intervals. {} Grey ones are too small to matter, or may be luck.",
          measure.key,
          assumed ? "No rulebook can change these." : "A bar to the left is a rule that raises it."),
      "setting",
      is_rate ? "points" : "change",
      is_rate};
  for (const Cause& cause : ranking.causes) {
    if (cause.parameter.assumed == assumed && cause.change.difference)
      chart.marks.push_back(
          mark_of(fmt::format("{} = {}", cause.parameter.key, to_toml(*cause.parameter.off)), cause.change));
  }
  return chart;
}

std::vector<std::string> explain_legend(const ExplainSetup& setup) {
  return {
      "Each ± is a 95% interval, and differences of rates are in percentage points. Rules are switched off "
      "one at a time, so their effects need not add up. Higher or lower means that it is not luck; small or "
      "negligible, within a point or 1%.",
      setup.control
          ? setup.shape.control + " Carry-over is the difference under the rules, less that in the control."
          : "These rules have no control, so nothing is put down to carry-over.",
      setup.shape.assumptions};
}

}  // namespace

// A terminal has the bad night first, so that the causes are still in view at its end.
Page explain_page(const ExplainSetup& setup, const BadNight& night, const Blame& blame) {
  const Vocabulary& words = setup.shape.words;
  Page page{.subject = setup.rules.name,
            .title = setup.rules.name + ", explained",
            .subtitle = played_in_words(setup.shape, blame.campaigns, setup.options.seed,
                                        " of each variant on the same luck"),
            .cautions = inactive_settings(setup.rules),
            .notes = blame.notes,
            .assumptions = explain_legend(setup)};
  page.sections.push_back(
      {.tables = {outcomes_table(setup, night, Table::Shown::without_charts), condition_table(setup, night)},
       .supports = blame.rankings.size()});
  for (const Ranking& ranking : blame.rankings) {
    page.sections.push_back({.heading = "What moves " + ranking.quantity.measure.key,
                             .charts = {causes_chart(ranking, false), causes_chart(ranking, true)},
                             .tables = {causes_table(ranking, false), causes_table(ranking, true)},
                             .supports = page.verdict.size()});
    page.verdict.push_back(find_cause(ranking));
  }
  page.verdict.push_back(find_price(setup.shape, night));
  page.sections.push_back(
      {.heading = "One bad night",
       .charts = {aftermath(words.condition, words.round, night.condition, night.lengths_vary),
                  aftermath(words.holdings, words.round, night.holdings, night.lengths_vary)},
       .tables = {outcomes_table(setup, night, Table::Shown::with_charts)}});
  return page;
}

}  // namespace wargauge
