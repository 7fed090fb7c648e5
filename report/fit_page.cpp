#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/text.hpp"
#include "report/pages.hpp"

namespace wargauge {
namespace {

constexpr std::size_t kAtEachEnd = 15;  // of the order of skill, players are shown

// "60% (45 to 73%)": the chance whose log-odds are `scale` times the term, plus `shift`.
std::string chance(const FitTerm& term, double scale = 1, double shift = 0) {
  const auto percent = [&](double value) { return 100 / (1 + std::exp(-scale * value - shift)); };
  return fmt::format("{:.0f}% ({:.0f} to {:.0f}%)", percent(term.estimate), percent(term.low()),
                     percent(term.high()));
}

std::string figure(const FitTerm& term) {
  return fmt::format("{:+.2f} ±{:.2f}", std::round(term.estimate * 100) / 100 + 0.0, term.margin());
}

std::string by_sign(const FitTerm& term, const std::string& above, const std::string& below,
                    const std::string& unclear) {
  if (term.low() > 0) return above;
  return term.high() < 0 ? below : unclear;
}

std::optional<Answer> judge_edge(const Fit& fit) {
  const std::optional<FitTerm>& edge = fit.terms.attacker_edge;
  if (!edge) return std::nullopt;
  const auto [first, second] = words_for(fit.log.sides);
  const auto has_edge = [](const char* side) { return capitalised(side) + " has an advantage."; };
  return Answer{fit.log.sides == Sides::attacker
                    ? by_sign(*edge, "Attacking is an advantage.", "Defending is an advantage.",
                              "These games show no clear edge for attacker or defender.")
                    : by_sign(*edge, has_edge(first), has_edge(second),
                              fmt::format("These games show no clear edge for {} or {}.", first, second)),
                {fmt::format("Between equals, {} wins {} of the games that are not drawn: an edge of {}.",
                             first, chance(*edge), figure(*edge))}};
}

Answer judge_draws(const Fit& fit) {
  const Score& results = fit.log.attackers;
  if (!fit.terms.draw) {
    const double most = 1 - std::pow(0.025, 1 / static_cast<double>(results.games()));  // Clopper-Pearson
    return Answer{"There were no draws.",
                  {fmt::format("So the fit has none. Their true share could still be up to {}%.",
                               to_digits(100 * most, 3))}};
  }
  return Answer{fmt::format("{} of {} {} drawn.", with_commas(results.draws),
                            count_of(results.games(), "game"), results.draws == 1 ? "was" : "were"),
                {fmt::format("An evenly matched game is drawn {} of the time.",
                             chance(*fit.terms.draw, 1, -std::log(2)))}};
}

std::optional<Answer> judge_strength(const Fit& fit) {
  constexpr const char* kCannotTell = "These games cannot tell what a larger army is worth.";
  const std::optional<FitTerm>& strength = fit.terms.strength;
  if (!strength && fit.log.games_with_strengths == 0) return std::nullopt;
  if (!strength) return Answer{kCannotTell, {"The two strengths never differ."}};
  const std::string evidence = fmt::format(
      "Other things equal, an army a quarter stronger wins {} of the games that are not drawn: an exponent "
      "of {}.",
      chance(*strength, std::log(1.25)), figure(*strength));
  if (!fit.knows_strength())
    return Answer{kCannotTell, {evidence + " That is too vague to go in fitted.toml."}};
  return Answer{by_sign(*strength, "A larger army is an advantage.", "The smaller army does better.",
                        "These games show no clear gain from a larger army."),
                {evidence}};
}

Answer judge_standouts(const Fit& fit) {
  const auto above =
      std::ranges::count_if(fit.terms.skills, [](const FitTerm& skill) { return skill.low() > 0; });
  const auto below =
      std::ranges::count_if(fit.terms.skills, [](const FitTerm& skill) { return skill.high() < 0; });
  if (above + below == 0)
    return Answer{"Nobody is clearly above or below the average.",
                  {"Every player's interval includes it, so the order below may be luck."}};
  return Answer{fmt::format("{} {} out from the average.", count_of(above + below, "player"),
                            above + below == 1 ? "stands" : "stand"),
                {fmt::format("{} above it, and {} below. Luck alone can do that for one player in twenty.",
                             above, below)}};
}

std::vector<int> by_skill(const Fit& fit) {
  std::vector<int> order(fit.log.players.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&fit](int player) { return fit.terms.skills[player].estimate; });
  return order;
}

std::vector<Cells> player_rows(const Fit& fit) {
  const std::vector<int> order = by_skill(fit);
  std::vector<Cells> rows = {{"Player", "won", "drew", "lost", "skill", "beats an average player"}};
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (place >= kAtEachEnd && place + kAtEachEnd < order.size()) {
      if (place == kAtEachEnd)
        rows.push_back({fmt::format("({} more in fit.csv)", with_commas(order.size() - 2 * kAtEachEnd))});
      continue;
    }
    const LoggedPlayer& player = fit.log.players[order[place]];
    const FitTerm& skill = fit.terms.skills[order[place]];
    rows.push_back({player.name, with_commas(player.score.wins), with_commas(player.score.draws),
                    with_commas(player.score.losses), figure(skill), chance(skill)});
  }
  return rows;
}

std::string fit_legend(const Fit& fit) {
  const std::optional<double> prior = fit.options.prior_sd;
  return "Each ± and each range is a 95% interval, and a player's chance leaves out draws. " +
         (prior ? fmt::format("Players start out as average, give or take {} (--prior-sd {}), "
                              "so a few games move them only a little.",
                              to_digits(2 * *prior, 3), *prior)
                : "There is no prior: the figures are those that make these results likeliest.");
}

std::vector<Answer> fit_answers(const Fit& fit) {
  std::vector<Answer> answers;
  for (const std::optional<Answer>& answer :
       {judge_edge(fit), std::optional(judge_draws(fit)), judge_strength(fit)}) {
    if (answer) answers.push_back(*answer);
  }
  answers.push_back(judge_standouts(fit));
  return answers;
}

Chart skills_chart(const Fit& fit) {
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
    chart.marks.push_back({.x = fit.log.players[order[place]].name,
                           .value = skill.estimate,
                           .text = fmt::format("{:+.2f} ±{:.2f}", skill.estimate, skill.margin()),
                           .range = Mark::Band{skill.low(), skill.high()},
                           .faint = skill.low() <= 0 && skill.high() >= 0});
  }
  return chart;
}

}  // namespace

Page fit_page(const std::string& log, const Fit& fit) {
  return {
      .subject = log,
      .title = "What the games say",
      .subtitle = fmt::format("{} among {}.", count_of(fit.log.attackers.games(), "game"),
                              count_of(fit.log.player_count(), "player")),
      .cautions = fit.notes,
      .preface = fit.log.reading,
      .verdict = fit_answers(fit),
      .sections = {{.heading = "The players", .charts = {skills_chart(fit)}, .tables = {{player_rows(fit)}}}},
      .assumptions = {
          fit_legend(fit),
          "The model is Bradley and Terry's, with Davidson's draws. It takes each player's skill to be "
          "fixed, and the same against everyone."}};
}

}  // namespace wargauge
