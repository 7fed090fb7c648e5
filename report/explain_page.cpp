#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "experiments/inactive.hpp"
#include "io/audience.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "report/findings.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

Cells price_heading(const std::string& label, bool has_control) {
  Cells cells = {label, "after a win", "after a loss", "difference", "carry-over"};
  if (has_control) cells.emplace_back("through the odds");
  return cells;
}

Cells price_row(const std::string& label, const Price& price, bool has_control) {
  const MeasureKind kind = price.change.measure.kind;
  Cells cells = {label, table_figure(price.change.before, kind), table_figure(price.change.after, kind),
                 difference_figure(price.change.difference, kind),
                 price.lasting ? difference_figure(price.lasting->difference, kind) : ""};
  if (has_control) cells.push_back(difference_figure(price.carried->difference, kind));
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
  Table table{{price_heading(setup.shape.players[night.seat], night.has_telling_control)}, shown};
  for (const Price& price : night.outcomes)
    table.rows.push_back(price_row(price.change.measure.sentence, price, night.has_telling_control));
  return table;
}

Table condition_table(const ExplainSetup& setup, const BadNight& night) {
  const Vocabulary& words = setup.shape.words;
  Table table{{price_heading("Their " + words.condition, night.has_telling_control)},
              Table::Shown::without_charts};
  for (const Price& price : night.condition) {
    if (is_shown(price))
      table.rows.push_back(
          price_row(count_of(price.rounds_later, words.round) + " later", price, night.has_telling_control));
  }
  if (night.lengths_vary && !night.condition.empty())
    table.note = "Each row counts only the campaigns that last so long.";
  return table;
}

// With a shortlist, what a rule gives comes from fewer campaigns than the figure as written, and the two
// would not differ by its change.
Table causes_table(const Ranking& ranking, bool assumed, bool is_shortlisted = false) {
  constexpr std::size_t kMostRows = 12;
  Table table{
      {{assumed ? "Assumption" : "Rule", "is", "off", is_shortlisted ? "campaigns" : "gives", "change", ""}},
      Table::Shown::without_charts};
  std::size_t left_out = 0;
  for (const Cause& cause : ranking.causes) {
    const auto& [parameter, as_written, change] = cause;
    if (parameter.assumed != assumed || !ranking.as_written) continue;
    if (table.rows.size() > kMostRows && !change.moved()) {
      ++left_out;
      continue;
    }
    table.rows.push_back(
        {parameter.key, as_written, to_toml(*parameter.off),
         is_shortlisted ? with_commas(ranking.campaigns_of(cause)) : ranking.quantity.figure(change.after),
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
      plural(round) + " later", what};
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

Chart causes_chart(const Ranking& ranking, bool assumed, bool is_shortlisted) {
  const Measure& measure = ranking.quantity.measure;
  const bool is_rate = measure.kind == MeasureKind::rate;
  Chart chart{
      Chart::Kind::intervals,
      assumed ? "With each assumption switched off" : "With each rule switched off",
      fmt::format(
          "The change in {}, with 95% intervals. {} Grey ones are too small to matter, or may be luck.",
          named_by(measure.sentence),
          assumed ? "No rulebook can change these." : "A bar to the left is a rule that raises it."),
      "setting",
      is_rate ? "points" : "change",
      is_rate};
  chart.scale = measure.key;
  for (const Cause& cause : ranking.causes) {
    if (cause.parameter.assumed != assumed || !cause.change.difference) continue;
    Mark& mark = chart.marks.emplace_back(
        mark_of(fmt::format("{} = {}", cause.parameter.key, to_toml(*cause.parameter.off)), cause.change));
    if (is_shortlisted)
      mark.label = fmt::format("From {} campaigns.", with_commas(ranking.campaigns_of(cause)));
  }
  return chart;
}

// The few rules that do most to the first measure, and a sweep of the one that most raises it.
void add_brief(Page& page, const ExplainSetup& setup, const Blame& blame) {
  constexpr std::size_t kMostRows = 5;
  const auto blamed =
      std::ranges::find_if(blame.rankings, [](const Ranking& one) { return one.raiser.has_value(); });
  const Ranking& ranking = blamed != blame.rankings.end() ? *blamed : blame.rankings.front();
  page.brief = {causes_table(ranking, false).rows};
  page.brief.rows.resize(std::min(page.brief.rows.size(), kMostRows));
  for (Cells& row : page.brief.rows) row.resize(4);
  page.brief.rows.front().back() = ranking.quantity.measure.key;
  page.next = {"To read one campaign", "replay", setup.rules.source};
  if (!ranking.raiser) return;
  const Parameter& rule = ranking.causes[*ranking.raiser].parameter;
  const bool can_be_varied = rule.useful || rule.kind == ValueKind::flag || rule.kind == ValueKind::choice;
  const auto set = setup.rules.settings.find(rule.key);
  const bool is_fixed = set != setup.rules.settings.end() && set->second.line == 0;  // by --set
  if (can_be_varied && !is_fixed && setup.rules.schema->find(rule.key) != nullptr)
    page.next = {"To see what other values would do", "sweep", setup.rules.source, "--vary " + rule.key};
}

std::vector<std::string> explain_legend(const ExplainSetup& setup, const BadNight& night) {
  return {
      "Each ± is a 95% interval, and differences of rates are in percentage points. Rules are switched off "
      "one at a time, so their effects need not add up. Higher or lower means that it is not luck; small or "
      "negligible, within a point or 1%.",
      fmt::format(
          "Carry-over is the part of a difference that the battle's own {} does not account for. {}{}",
          setup.shape.words.round,
          setup.control ? setup.shape.control : why_no_control(setup.rules, setup.shape),
          night.has_telling_control
              ? " What comes through the odds is the difference under the rules, less that in the control."
              : ""),
      setup.shape.assumptions};
}

std::string shortlist_in_words(const ExplainSetup& setup, const Blame& blame) {
  const auto [fewest, most] = std::ranges::minmax_element(blame.rankings.front().campaigns_by_key, {},
                                                          [](const auto& rule) { return rule.second; });
  return fmt::format(
      "Each rule was switched off for the first {} campaigns, and those that might matter most for up to {}. "
      "Each change is from the rules as written in the same campaigns, and its interval is widened to allow "
      "for that choice.{}",
      with_commas(fewest->second), with_commas(most->second),
      worded_for(setup.rules.audience,
                 fmt::format(" To play every rule in full, give --campaigns {} and no --shortlist.",
                             blame.campaigns),
                 ""));
}

}  // namespace

// A terminal has the bad night first, so that the causes are still in view at its end.
Page explain_page(const ExplainSetup& setup, const BadNight& night, const Blame& blame) {
  const Vocabulary& words = setup.shape.words;
  Page page{
      .subject = setup.rules.name,
      .title = setup.rules.name + ", explained",
      .subtitle = played_in_words(setup.shape, blame.campaigns, setup.options.seed,
                                  blame.is_shortlisted ? " on the same luck, and fewer with some rules off"
                                                       : " of each variant on the same luck"),
      .cautions = inactive_settings(setup.rules),
      .notes = blame.notes,
      .assumptions = explain_legend(setup, night)};
  if (blame.is_shortlisted)
    page.assumptions.insert(page.assumptions.begin() + 1, shortlist_in_words(setup, blame));
  page.sections.push_back(
      {.tables = {outcomes_table(setup, night, Table::Shown::without_charts), condition_table(setup, night)},
       .supports = blame.rankings.size()});
  for (const Ranking& ranking : blame.rankings) {
    page.sections.push_back({.heading = "What moves " + named_by(ranking.quantity.measure.sentence),
                             .charts = {causes_chart(ranking, false, blame.is_shortlisted),
                                        causes_chart(ranking, true, blame.is_shortlisted)},
                             .tables = {causes_table(ranking, false, blame.is_shortlisted),
                                        causes_table(ranking, true, blame.is_shortlisted)},
                             .supports = page.verdict.size()});
    page.verdict.push_back(find_cause(ranking));
  }
  page.verdict.push_back(find_price(setup.shape, night));
  page.sections.push_back(
      {.heading = "One bad night",
       .charts = {aftermath(words.condition, words.round, night.condition, night.lengths_vary),
                  aftermath(words.holdings, words.round, night.holdings, night.lengths_vary)},
       .tables = {outcomes_table(setup, night, Table::Shown::with_charts)}});
  add_brief(page, setup, blame);
  return page;
}

}  // namespace wargauge
