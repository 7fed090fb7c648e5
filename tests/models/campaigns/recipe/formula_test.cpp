#include <fmt/format.h>

#include <cmath>

#include "tests/models/campaigns/recipe/written.hpp"

namespace wargauge::test {
namespace {

// Seat 1's, at the end of a round. Tracks are used so that nothing is worked out beforehand.
PlayedRecipe with_formula(const std::string& formula, std::uint64_t campaigns = 2) {
  return PlayedRecipe(fmt::format(R"(players = 4
    rounds = 1
    custom = {{ prize = 100, hard = true }}
    choices.caution = 1
    player.1.caution = 0.25
    tracks = {{ zero = 0, one = 1, gold = "seat * 10" }}
    formulas.doubled = "2 * gold"
    tables.loot = {{ "2-6" = 0, "7-9" = 50, "10+" = "gold" }}
    tables.pay = {{ columns = ["1-3", "4+"], "1" = [1, 2], "2 or more" = [3, 4] }}
    measures.it = {{ at = "end", when = "seat = 1", value = '''{}''' }})",
                                  formula),
                      campaigns);
}

}  // namespace

TEST_CASE("a recipe's arithmetic is a spreadsheet's") {
  const std::vector<std::pair<std::string, double>> cases = {
      {"=1 + 2 * 3", 7},
      {"(one + 2) * 3", 9},
      {"10 - 3 - one", 6},
      {"one\u00A0+\u00A0mod(7, 2)", 2},
      {"-2^2", 4},
      {"-(2^2)", -4},
      {"2^3^2", 64},
      {"4 ^ -one", 0.25},
      {"floor(0.29 * 100 * one)", 29},
      {"ceil(one * 0.07 * 100)", 7},
      {"floor(-one / 2)", -1},
      {"floor(130 * one, 50)", 100},
      {"ceil(130 * one, 50)", 150},
      {"round(2.5 * one)", 3},
      {"round(-2.5 * one)", -3},
      {"round(1.005 * one, 2)", 1.01},
      {"round(1250 * one, -2)", 1300},
      {"0.1 * one + 0.2 = 0.3", 1},
      {"0.1 * one + 0.2 > 0.3", 0},
      {"0.3 // (0.1 * one)", 3},
      {"-7 // (2 * one)", -4},
      {"-7 % (3 * one)", 2},
      {"7%3", 1},
      {"gold * 25%", 2.5},
      {"10% + 1", 1.1},
      {"1e6 + 0.5 * one", 1000000.5},
      {"999999999998.5 * one < 999999999999", 1},
      {"GOLD + Prize + custom.prize", 210},
      {"doubled + caution", 20.25},
      {"3 x 2 + 2×one − 1", 7},
      {"one <> 2 and one != 3 and one ~= 4 and one == 1 and one ≤ 1", 1},
      {"not zero = 1", 1},
      {"true or false and false", 1},
      {"AND(hard, OR(zero, 5), NOT(zero))", 1},
      {"IF(zero; 1; 2)", 2},
      {"if(zero, 1)", 0},
      {"min(3, one, 2) + max(3, one, 7)", 8},
      {"clamp(gold, 1, 4) + abs(-one)", 5},
      {"sqrt(2.25 * one)", 1.5},
      {"exp(one)", std::exp(1)},
      {"exp(-30.3 * one) * 1e12", std::exp(-30.3) * 1e12},
      {"ln(1234.5 * one)", std::log(1234.5)},
      {"ln(0.71 * one)", std::log(0.71)},
      {"highest(gold) + lowest(gold)", 50},
      {"total(gold) + average(caution)", 100.8125},
      {"players + round + rounds + seat", 7},
      {"loot(6) + loot(7 * one) + loot(12)", 60},
      {"pay(1, 4) + 10 * pay(5, 3)", 32},
      {"if(zero, 1 / zero, 5)", 5},
      {"zero and loot(zero)", 0},
      {"one or sqrt(-one)", 1}};
  for (const auto& [formula, exact] : cases) {
    INFO(formula);
    CHECK_THAT(with_formula(formula)["it"], Catch::Matchers::WithinRel(exact, 1e-13));
  }
}

TEST_CASE("a recipe's luck has its exact mean") {
  const std::vector<std::pair<std::string, double>> cases = {{"9+2d6", 16},
                                                             {"d6+d4", 6},
                                                             {"2D6x10", 70},
                                                             {"d%", 50.5},
                                                             {"4d6kh3", 15869.0 / 1296},
                                                             {"2d6kl1", 91.0 / 36},
                                                             {"d6!", 4.2},
                                                             {"d6min3", 4},
                                                             {"D66", 38.5},
                                                             {"2d6 >= 7", 21.0 / 36},
                                                             {"d6 = d6", 1.0 / 6},
                                                             {"d6!=6", 5.0 / 6},
                                                             {"chance(30%)", 0.3},
                                                             {"roll(d4, 8)", 11.25},
                                                             {"roll(4, 6, 3)", 15869.0 / 1296},
                                                             {"roll(3, 6, 0)", 0},
                                                             {"hits(gold, 5)", 10.0 / 3},
                                                             {"hits(10, 7, 10)", 4},
                                                             {"hits(3, 7) + hits(3, 1)", 3},
                                                             {"binomial(4, 0.3) = 2", 0.2646},
                                                             {"binomial(5000, 0.4)", 2000},
                                                             {"poisson(1.3) = 0", std::exp(-1.3)},
                                                             {"poisson(900)", 900},
                                                             {"loot(2d6)", (15.0 * 50 + 6 * 10) / 36},
                                                             {"highest(d6) = 6", 1 - std::pow(5.0 / 6, 4)},
                                                             {"highest(shared(d6))", 3.5}};
  for (const auto& [formula, exact] : cases) {
    INFO(formula);
    const std::optional<Estimate> found = with_formula(formula, 10'000)("it");
    if (found->value != exact) check_near(found, exact);
  }
}

TEST_CASE("a mistake in a formula is marked where it is") {
  const auto complaint = [](const std::string& formula) { return refusal([&] { with_formula(formula); }); };
  check_says(complaint("1 + prise * 2"),
             {"mine.toml:11: measures.it.value", R"(nothing is called "prise". The nearest is "prize")",
              "\n    1 + prise * 2\n        ^^^^^"});
  check_says(complaint("2 × golt"), {"\n    2 × golt\n        ^^^^"});
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"flor(2)", R"(The nearest is "floor")"},
      {"(1 + 2", "never closed"},
      {"1 + 2)", "never opened"},
      {"1 +", "stops short"},
      {"2 gold", "a sign, such as + or *, is missing"},
      {"0,5", "decimal point"},
      {"max(0,5; 1)", "Decimals take a point"},
      {"1 < gold < 5", "two things at a time"},
      {"if gold then 1 else 2", "if(test, a, b)"},
      {"min(gold)", "lowest(a)"},
      {"won", R"(at = "after_battle")"},
      {"enemy.gold", "only in a battle"},
      {"land", "needs a [map]"},
      {"chance(25)", "25%"},
      {"10d6>=4", "hits(10, 4)"},
      {"roll(d6/2, 6)", "d3"},
      {"loot", "in brackets"},
      {"pay(1)", "a row and a column"},
      {"gold && one", "in words"},
      {std::string(33, '(') + "1" + std::string(33, ')'), "limit of 32"},
      {"1" + std::string(1000, ' ') + "+1", "limit of 1,000"},
      // These come to light in play.
      {"1 / zero", "for Player 1 in round 1: this divides by zero"},
      {"loot(one)", "the table loot has no row for 1"},
      {"pay(1, zero)", "no column for 0"},
      {"sqrt(-one)", "-1 has no square root"},
      {"(-8) ^ (one / 3)", "is no number"},
      {"roll(one / 2, 6)", "not 0.5"},
      {"poisson(-one)", "not -1"},
      {"gold ^ 13", "past the limit"}};
  for (const auto& [formula, cause] : cases) {
    INFO(formula);
    check_says(complaint(formula), {cause});
  }
}

}  // namespace wargauge::test
