#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "cli/explain_summary.hpp"
#include "cli/layout.hpp"
#include "cli/report/marks.hpp"
#include "cli/report/pages.hpp"
#include "experiments/explain/findings.hpp"
#include "io/toml.hpp"

namespace wargauge::cli {
namespace {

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

}  // namespace

Page explain_page(const Stage& stage, const BadNight& night, const Blame& blame) {
  const Vocabulary& words = stage.shape.words;
  Page page{
      stage.rules.name + ", explained",
      played_in_words(stage.shape, blame.campaigns, stage.options.seed, " of each variant on the same luck")};
  for (const Ranking& ranking : blame.rankings) {
    page.verdict.push_back(find_cause(ranking));
    page.sections.push_back({.heading = "What moves " + ranking.quantity.measure.key,
                             .charts = {causes_chart(ranking, false), causes_chart(ranking, true)}});
  }
  page.verdict.push_back(find_price(stage.shape, night));
  page.notes = blame.notes;
  page.sections.push_back(
      {.heading = "One bad night",
       .charts = {aftermath(words.condition, words.round, night.condition, night.lengths_vary),
                  aftermath(words.holdings, words.round, night.holdings, night.lengths_vary)},
       .tables = {{"", outcome_rows(stage, night)}}});
  page.assumptions = explain_legend(stage);
  return page;
}

}  // namespace wargauge::cli
