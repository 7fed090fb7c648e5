#include <cmath>

#include "models/battle/unequal/config.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test::of_unequal {

namespace {

using namespace unequal;

constexpr int kBattles = 40'000;
constexpr double kSlack = 0.011;  // 4.4 standard errors, for a chance near one half

template <class Figure>
double mean(const Config& config, const Clash& clash, const Figure& figure, bool as_equals = false) {
  const auto model = make_model(config);
  double sum = 0;
  for (std::uint64_t battle = 0; battle < kBattles; ++battle) {
    DiceStream dice({3, battle});
    sum += figure(as_equals ? model->fight_as_equals(clash, dice) : model->fight(clash, dice));
  }
  return sum / kBattles;
}

double chance(const Config& config, const Clash& clash, Result result, bool as_equals = false) {
  return mean(
      config, clash, [result](const Outcome& one) { return one.attacker == result; }, as_equals);
}

// The chances of a win and a draw, by stepping the forward equations for whole units through 8 turns.
std::pair<double, double> solve_lanchester(int attackers, int defenders, double multiplier) {
  constexpr int kSteps = 8000;
  constexpr double kFall = 0.1 * 8 / kSteps;
  const int attacker_breaks = (attackers + 1) / 2;
  const int defender_breaks = (defenders + 1) / 2;
  std::vector<std::vector<double>> state(attacker_breaks + 1, std::vector<double>(defender_breaks + 1));
  state[0][0] = 1;
  for (int step = 0; step < kSteps; ++step) {
    for (int own = attacker_breaks - 1; own >= 0; --own) {
      for (int other = defender_breaks - 1; other >= 0; --other) {
        const double hit = state[own][other] * kFall * (attackers - own) / multiplier;
        const double struck = state[own][other] * kFall * (defenders - other) * multiplier;
        state[own][other] -= hit + struck;
        state[own][other + 1] += hit;
        state[own + 1][other] += struck;
      }
    }
  }
  double win = 0;
  double loss = 0;
  for (const auto& row : state) win += row.back();
  for (const double share : state.back()) loss += share;
  return {win, 1 - win - loss};
}

}  // namespace

TEST_CASE("the odds model wins as often as its formula says") {
  CHECK_THAT(chance({}, {{2000}, {1000}}, Result::won), WithinAbs(0.8, kSlack));
  CHECK_THAT(chance({}, {{1000}, {500, 2}}, Result::won), WithinAbs(0.5, kSlack));
  const Config config{.attacker_edge = 0.3, .strength_exponent = 1, .draw_rate = 0.2};
  const Clash clash{{300, 1, 0.5}, {900, 1, -0.2}};
  CHECK_THAT(chance(config, clash, Result::even), WithinAbs(0.2, kSlack));
  CHECK_THAT(chance(config, clash, Result::won), WithinAbs(0.8 / (1 + 3 * std::exp(-1)), kSlack));
}

TEST_CASE("the odds model's losses have the mean and spread asked for") {
  const double sd = GENERATE(0, 0.05, 0.25, 0.45);
  for (const auto& [of_winner, usual] : {std::pair(true, 0.35), std::pair(false, 0.6)}) {
    const auto loss = [winner = of_winner](const Outcome& one) {
      return (one.attacker == Result::won) == winner ? one.attacker_loss : one.defender_loss;
    };
    const auto square = [&loss, centre = usual](const Outcome& one) {
      return std::pow(loss(one) - centre, 2);
    };
    CHECK_THAT(mean({.loss_sd = sd}, {{1000}, {1000}}, loss), WithinAbs(usual, 0.022 * sd + 1e-9));
    CHECK_THAT(std::sqrt(mean({.loss_sd = sd}, {{1000}, {1000}}, square)), WithinAbs(sd, 0.003));
  }
}

TEST_CASE("a stronger army never loses on the dice with which a weaker one won") {
  const auto model = make_model({});
  for (std::uint64_t battle = 0; battle < 2000; ++battle) {
    DiceStream dice({3, battle});
    DiceStream same = dice;
    REQUIRE(model->fight({{1100}, {1000}}, dice).attacker >= model->fight({{1000}, {1000}}, same).attacker);
  }
}

TEST_CASE("the lanchester model matches its equations") {
  const auto [attackers, defenders, multiplier] = GENERATE(std::tuple(20, 20, 1.0), std::tuple(20, 15, 1.1),
                                                           std::tuple(7, 2, 2.5), std::tuple(1, 1, 1.0));
  const auto [win, draw] = solve_lanchester(attackers, defenders, multiplier);
  const Clash clash{{100.0 * attackers}, {100.0 * defenders, multiplier}};
  CHECK_THAT(chance({ModelKind::lanchester}, clash, Result::won), WithinAbs(win, kSlack));
  CHECK_THAT(chance({ModelKind::lanchester}, clash, Result::even), WithinAbs(draw, kSlack));
}

TEST_CASE("skill adds to the log-odds of an even lanchester battle") {
  const Config config{.model = ModelKind::lanchester, .attacker_edge = 0.3, .turns = 1000};
  CHECK_THAT(chance(config, {{2000, 1, 0.4}, {2000, 1, -0.3}}, Result::won),
             WithinAbs(1 / (1 + std::exp(-1)), kSlack));
}

TEST_CASE("a battle fought for its result takes the same dice and ends the same way") {
  const ModelKind kind = GENERATE(ModelKind::odds, ModelKind::lanchester);
  const auto model = make_model({.model = kind, .draw_rate = 0.3});
  const Clash clash{{2000}, {1800}};
  DiceStream dice({3});
  DiceStream twin = dice;
  for (int battle = 0; battle < 200; ++battle) {
    const Outcome whole = model->fight(clash, dice);
    const Outcome brief = model->fight_for_result(clash, twin);
    REQUIRE(brief.attacker == whole.attacker);
    if (whole.attacker != Result::even) continue;
    REQUIRE(brief.attacker_loss == whole.attacker_loss);
    REQUIRE(brief.defender_loss == whole.defender_loss);
  }
  CHECK(dice() == twin());
}

TEST_CASE("a tiny army does little harm to a huge one") {
  const ModelKind kind = GENERATE(ModelKind::odds, ModelKind::lanchester);
  const bool as_equals = GENERATE(false, true);
  const Config config{.model = kind, .turns = 1000};
  const Clash clash{{2000}, {10, 1.1}};
  CHECK(mean(
            config, clash, [](const Outcome& one) { return 2000 * one.attacker_loss; }, as_equals) < 10);
  CHECK_THAT(chance(config, clash, Result::won, as_equals), WithinAbs(as_equals ? 0.5 : 1, kSlack));
}

}  // namespace wargauge::test::of_unequal
