#include "models/battle/unequal/report.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "io/text.hpp"

namespace wargauge::unequal {
namespace {

constexpr int kBattles = 100'000;
constexpr std::size_t kTextWidth = 80;
constexpr std::array kFigures = {"attacker_win_rate", "draw_rate", "defender_win_rate", "attacker_lost",
                                 "defender_lost"};

struct Average {
  double sum = 0;
  double squares = 0;

  double mean() const { return sum / kBattles; }
  double std_error() const {
    return std::sqrt(std::max(0.0, squares / kBattles - mean() * mean()) / (kBattles - 1));
  }
};

using Averages = std::array<Average, kFigures.size()>;

Averages fight_many(const Model& model, const Clash& clash, bool as_equals, std::uint64_t seed) {
  Averages averages;
  for (std::uint64_t battle = 0; battle < kBattles; ++battle) {
    DiceStream dice({seed, battle});
    const Outcome outcome = as_equals ? model.fight_as_equals(clash, dice) : model.fight(clash, dice);
    const auto is = [&outcome](Result result) { return outcome.attacker == result ? 1.0 : 0.0; };
    const std::array figures = {is(Result::won), is(Result::even), is(Result::lost),
                                outcome.attacker_loss * clash.attacker.points,
                                outcome.defender_loss * clash.defender.points};
    for (std::size_t i = 0; i < figures.size(); ++i) {
      averages[i].sum += figures[i];
      averages[i].squares += figures[i] * figures[i];
    }
  }
  return averages;
}

}  // namespace

BattleReport report_examples(const Model& model, const std::vector<Example>& examples, bool as_equals,
                             std::uint64_t seed) {
  std::string text =
      fmt::format("{}\n{:21}{:>15}{:>27}{:>17}\n{:21}{:>7}{:>8}{:>11}{:>8}{:>8}{:>9}{:>8}\n",
                  wrap(model.assumptions(), kTextWidth), "", "Points", "Won by", "Casualties", "Battle",
                  "attack", "defence", "attack", "neither", "defence", "attack", "defence");
  std::vector<std::vector<Value>> rows;
  for (const auto& [kind, clash] : examples) {
    const Averages found = fight_many(model, clash, as_equals, seed);
    text += fmt::format("{:21}{:7}{:8}{:10.1f}%{:7.1f}%{:7.1f}%{:9.0f}{:8.0f}\n", kind, clash.attacker.points,
                        clash.defender.points, 100 * found[0].mean(), 100 * found[1].mean(),
                        100 * found[2].mean(), found[3].mean(), found[4].mean());
    std::vector<Value>& row =
        rows.emplace_back(std::vector<Value>{kind, clash.attacker.points, clash.defender.points});
    for (const Average& average : found) row.insert(row.end(), {average.mean(), average.std_error()});
  }
  text += '\n' + wrap(fmt::format("Each line is {} battles, so its chances are good to ±0.3 points. "
                                  "Casualties are average points, "
                                  "before any recover.",
                                  with_commas(kBattles)),
                      kTextWidth);

  Sheet sheet{"battle.csv", {"battle", "attacker_points", "defender_points"}};
  for (const std::string figure : kFigures)
    sheet.columns.insert(sheet.columns.end(), {figure, figure + "_std_error"});
  sheet.rows = each_of(std::move(rows));
  sheet.charts = {{.title = "In these examples",
                   .caption = "The attacker's chance of winning.",
                   .x = {"battle", {"battle", "attacker_points", "defender_points"}, "{} ({} to {})"},
                   .value = "attacker_win_rate",
                   .std_error = "attacker_win_rate_std_error"}};
  return {text, {sheet}};
}

BattleReport report_shrinking_army(const Config& config, bool as_equals, std::uint64_t seed) {
  const double unit = config.unit_points;
  std::vector<Example> examples;
  for (const int units : {20, 18, 15, 10, 5, 2})
    examples.push_back({fmt::format("20 to {}", units), {{20 * unit}, {units * unit}}});
  BattleReport report = report_examples(*make_model(config), examples, as_equals, seed);
  if (unit == 1) report.sheets.front().charts.front().x = {"battle", {"battle"}};  // its names are the points
  return report;
}

}  // namespace wargauge::unequal
