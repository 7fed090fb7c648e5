#include "models/battle/model.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace wargauge::battle {
namespace {

template <class Amount>
double mean(const Outcomes& outcomes, const Amount& amount) {
  double sum = 0;
  for (const Outcome& outcome : outcomes) sum += outcome.chance * amount(outcome);
  return sum;
}

struct SummaryColumn {
  const char* name;
  double (*amount)(const Outcome&);
};

constexpr std::array<SummaryColumn, 10> kSummary = {{
    {"attacker_win_rate", [](const Outcome& o) -> double { return o.winner == Winner::attacker ? 1 : 0; }},
    {"draw_rate", [](const Outcome& o) -> double { return o.winner == Winner::draw ? 1 : 0; }},
    {"defender_win_rate", [](const Outcome& o) -> double { return o.winner == Winner::defender ? 1 : 0; }},
    {"attacker_destroyed", [](const Outcome& o) -> double { return o.attacker.destroyed; }},
    {"defender_destroyed", [](const Outcome& o) -> double { return o.defender.destroyed; }},
    {"attacker_lost", [](const Outcome& o) -> double { return o.attacker.lost; }},
    {"defender_lost", [](const Outcome& o) -> double { return o.defender.lost; }},
    {"attacker_general_rate",
     [](const Outcome& o) -> double { return o.attacker.general == General::safe ? 0 : 1; }},
    {"defender_general_rate",
     [](const Outcome& o) -> double { return o.defender.general == General::safe ? 0 : 1; }},
    {"stronghold_rate", [](const Outcome& o) -> double { return o.stronghold_captured ? 1 : 0; }},
}};

Sheet summary_sheet(const Duel& duel, const std::vector<BreakPoints>& pairs) {
  Sheet sheet{"battle.csv", {"attacker_break", "defender_break"}};
  for (const SummaryColumn& column : kSummary) sheet.columns.emplace_back(column.name);
  sheet.rows = [duel, pairs](const Sheet::RowSink& sink) {
    for (const BreakPoints breaks : pairs) {
      const Outcomes outcomes = duel(breaks);
      std::vector<Value> row = {breaks.attacker, breaks.defender};
      for (const SummaryColumn& column : kSummary) row.emplace_back(mean(outcomes, column.amount));
      sink(row);
    }
  };
  sheet.charts = {{.title = "By break point",
                   .caption = "The attacker's chance of winning.",
                   .x = {"defender's break point", {"defender_break"}},
                   .value = "attacker_win_rate",
                   .rows = SheetChart::Axis{"attacker's break point", {"attacker_break"}}}};
  return sheet;
}

std::string describe(Outcomes outcomes, BreakPoints breaks) {
  const auto [attacker, defender, draw] = winning_chances(outcomes);
  std::string text = fmt::format(
      "In the opening battles, with break points of {} and {}, the attacker wins {:.1f}% and the defender "
      "{:.1f}%; {} are drawn.",
      breaks.attacker, breaks.defender, 100 * attacker, 100 * defender,
      draw == 0 ? "none" : fmt::format("{:.1f}%", 100 * draw));
  std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.winner == Winner::draw; });
  if (outcomes.empty()) return text;

  const auto per_win = [&outcomes, wins = attacker + defender](const auto& amount) {
    return mean(outcomes, amount) / wins;
  };
  const auto victor = [](const Outcome& o) { return o.winner == Winner::attacker ? o.attacker : o.defender; };
  const auto beaten = [](const Outcome& o) { return o.winner == Winner::attacker ? o.defender : o.attacker; };
  return text + fmt::format(
                    " On average the winner loses {:.1f} AP and the loser {:.1f}. The loser's general falls "
                    "in {:.0f}% of "
                    "wins, and a stronghold in {:.1f}%. (Tournament scores suggest about 5 AP to 10, a "
                    "general in up "
                    "to half of wins, and a stronghold in 1 of 75.)",
                    per_win([&](const Outcome& o) { return victor(o).destroyed + victor(o).lost; }),
                    per_win([&](const Outcome& o) { return beaten(o).destroyed + beaten(o).lost; }),
                    per_win([&](const Outcome& o) { return beaten(o).general == General::safe ? 0 : 100; }),
                    per_win([](const Outcome& o) { return o.stronghold_captured ? 100 : 0; }));
}

// Why a low break point is no sure defeat. Empty if the model has no such battle, or it is one.
std::string explain_long_odds(const OutcomeModel& model, const Duel& duel,
                              const std::set<int>& break_points) {
  const BreakPoints breaks{*break_points.begin(), *break_points.rbegin()};
  if (breaks.attacker == breaks.defender || !model.covers(breaks)) return "";
  Outcomes wins = duel(breaks);
  const double chance = winning_chances(wins)[0];
  std::erase_if(wins, [](const Outcome& outcome) { return outcome.winner != Winner::attacker; });
  const auto share = [&](const auto& holds) {
    return mean(wins, [&holds](const Outcome& o) { return holds(o) ? 100 : 0; }) / chance;
  };
  const double past_breaking = share(
      [&breaks](const Outcome& o) { return o.attacker.destroyed + o.attacker.lost >= breaks.attacker; });
  if (!(past_breaking > 0)) return "";
  return '\n' + wrap(fmt::format("An attacker that breaks at {0} AP still wins {2:.0f}% against one that "
                                 "breaks at {1}, because an army breaks "
                                 "only when it has also lost more than its enemy. In {3:.0f}% of those wins "
                                 "it has lost {0} AP or more, and "
                                 "fought on. In {4:.0f}% the enemy's general or stronghold has fallen.",
                                 breaks.attacker, breaks.defender, 100 * chance, past_breaking,
                                 share([](const Outcome& o) {
                                   return o.stronghold_captured || o.defender.general != General::safe;
                                 })));
}

std::string odds_grid(const OutcomeModel& model, const Duel& duel, const std::set<int>& break_points) {
  std::string text =
      "The attacker's chance of winning, in %, by break point (attacker down, defender across):\n\n    ";
  for (const int defender : break_points) text += fmt::format("{:4}", defender);
  for (const int attacker : break_points) {
    text += fmt::format("\n{:4}", attacker);
    for (const int defender : break_points) {
      const BreakPoints breaks{attacker, defender};
      text += model.covers(breaks) ? fmt::format("{:4.0f}", 100 * winning_chances(duel(breaks))[0]) : "   -";
    }
  }
  return text + '\n';
}

}  // namespace

BattleReport report_outcomes(const OutcomeModel& model, const std::set<int>& break_points,
                             BreakPoints opening) {
  const Duel duel = model.duel(0);
  std::vector<BreakPoints> pairs;
  for (const int attacker : break_points) {
    for (const int defender : break_points) {
      if (model.covers({attacker, defender})) pairs.push_back({attacker, defender});
    }
  }
  return {fmt::format("{}\n{}\n{}{}", wrap(model.assumptions()), wrap(describe(duel(opening), opening)),
                      odds_grid(model, duel, break_points), explain_long_odds(model, duel, break_points)),
          {summary_sheet(duel, pairs)},
          outcome_sheet(duel, pairs)};
}

}  // namespace wargauge::battle
