#include <fmt/format.h>

#include "cli/fit_summary.hpp"
#include "cli/report/pages.hpp"

namespace wargauge::cli {

Page fit_page(const Fit& fit) {
  const std::vector<int> order = by_skill(fit);
  Chart chart{
      Chart::Kind::intervals, "Skill",
      "Against the average, with 95% intervals. A lead of 0.4 wins 60% of games. Grey ones may be luck.",
      "player", "skill"};
  if (order.size() > 2 * kAtEachEnd)
    chart.caption += fmt::format(" These are the best {0} and the last {0}.", kAtEachEnd);
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (place >= kAtEachEnd && place + kAtEachEnd < order.size()) continue;
    const FitTerm& skill = fit.terms.skills[order[place]];
    chart.marks.push_back({.x = fmt::format("{:.25}", fit.log.players[order[place]].name),
                           .value = skill.estimate,
                           .text = fmt::format("{:+.2f} ±{:.2f}", skill.estimate, skill.margin()),
                           .range = Mark::Band{skill.low(), skill.high()},
                           .faint = skill.low() <= 0 && skill.high() >= 0});
  }
  return {"What the games say",
          games_in_words(fit),
          fit_answers(fit),
          fit.notes,
          {{.heading = "The players", .charts = {chart}, .tables = {{"", player_rows(fit)}}}},
          {fit_legend(fit),
           "The model is Bradley and Terry's, with Davidson's draws. It takes each player's skill to be "
           "fixed, and the same against everyone."}};
}

}  // namespace wargauge::cli
