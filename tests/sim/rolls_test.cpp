#include "sim/rolls.hpp"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <cmath>
#include <map>

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("dice are read as gamers write them") {
  const auto read = [](const char* text) {
    const Dice dice = parse_dice(text).value();
    return std::tuple(dice.count, dice.sides, dice.bonus);
  };
  CHECK(read("d6") == std::tuple(1, 6, 0));
  CHECK(read("2D10 + 1") == std::tuple(2, 10, 1));
  CHECK(read("100d100-100") == std::tuple(100, 100, -100));
  CHECK(read("9+2d6") == std::tuple(2, 6, 9));
  CHECK(read("d066") == std::tuple(1, 66, 0));
}

TEST_CASE("dice have their exact means and limits") {
  const auto [text, mean, lowest, highest] = GENERATE(table<std::string, double, int, int>({
      {"3", 3, 3, 3},
      {"-d3", -2, -3, -1},
      {"9+2d6", 16, 11, 21},
      {"d6+d4", 6, 2, 10},
      {"d6 \u2212 D4", 1, -3, 5},
      {"2D6x10", 70, 20, 120},
      {"10*2d6", 70, 20, 120},
      {"100+d6\u00A0\u00D7\u00A050", 275, 150, 400},
      {"(d4+1)X10", 35, 20, 50},
      {"d%", 50.5, 1, 100},
      {"d00", 50.5, 1, 100},
      {"4d6kh3", 15869.0 / 1296, 3, 18},
      {"4d6dl1", 15869.0 / 1296, 3, 18},
      {"2d6KL1", 91.0 / 36, 1, 6},
      {"2d20kh", 13.825, 1, 20},
      {"d6min3", 4, 3, 6},
      {"D66", 38.5, 11, 66},
      {"2d66", 77, 22, 132},
      {"d666", 388.5, 111, 666},
  }));
  CAPTURE(text);
  const Dice dice = parse_dice(text).value();
  DiceStream stream({2});
  std::vector<int> rolls(20'000);
  const std::size_t before = allocations();
  for (int& roll : rolls) roll = dice.roll(stream);
  const std::size_t after = allocations();
  CHECK(after == before);
  double sum = 0;
  double squares = 0;
  for (const int roll : rolls) {
    sum += roll - mean;
    squares += (roll - mean) * (roll - mean);
  }
  CHECK(std::abs(sum) <= 4.5 * std::sqrt(squares));
  CHECK(std::ranges::min(rolls) == lowest);
  CHECK(std::ranges::max(rolls) == highest);
}

TEST_CASE("plain dice take a draw each, in order") {
  DiceStream rolled({3});
  DiceStream picked({3});
  const Dice dice = parse_dice("3d10-2").value();
  for (int roll = 0; roll < 100; ++roll)
    CHECK(dice.roll(rolled) == pick(picked, 10) + pick(picked, 10) + pick(picked, 10) + 1);
}

TEST_CASE("D66 and an exploding die have the chances that they should") {
  DiceStream stream({4});
  const auto counts_of = [&stream](const char* text) {
    const Dice dice = parse_dice(text).value();
    std::map<int, int> counts;
    for (int roll = 0; roll < 36'000; ++roll) ++counts[dice.roll(stream)];
    return counts;
  };
  const std::map<int, int> tens_and_units = counts_of("D66");
  CHECK(tens_and_units.size() == 36);
  for (const auto& [total, count] : tens_and_units) {
    CHECK((total % 10 >= 1 && total % 10 <= 6));
    CHECK_THAT(count, WithinAbs(1000, 150));
  }
  std::map<int, int> exploded = counts_of("d6!");
  for (int total = 1; total <= 18; ++total) {
    const int sixes = total / 6;
    const double expected = total % 6 == 0 ? 0 : 6000 / std::pow(6, sixes);
    CHECK_THAT(exploded[total], WithinAbs(expected, 4.5 * std::sqrt(expected)));
  }
  CHECK(DiceTerm{.sides = 2, .explodes = true}.highest() == 65);
}

TEST_CASE("a term can be as large as a formula makes it") {
  const auto roll = [](const DiceTerm& term) {
    DiceStream stream({5});
    return term.roll(stream);
  };
  const int all = roll({1000, 1'000'000});
  CHECK_THAT(all, WithinAbs(5e8, 5e7));
  CHECK(roll({1000, 1'000'000, 2000}) == all);
  CHECK(roll({1000, 1'000'000, 300}) + roll({1000, 1'000'000, -700}) == all);
  CHECK(roll({0, 6, 3}) == 0);
}

TEST_CASE("a term is read from the start of a formula") {
  const auto [text, length] = GENERATE(table<std::string, std::size_t>({{"4d6kh3x10+1", 6},
                                                                        {"D%+1", 2},
                                                                        {"d6!+1", 3},
                                                                        {"d6!=3", 2},
                                                                        {"d6!==3", 3},
                                                                        {"d6mine", 2},
                                                                        {"3", 0},
                                                                        {"drew", 0},
                                                                        {"2d", 0},
                                                                        {"", 0}}));
  CAPTURE(text);
  CHECK(read_dice_term(text).length == length);
  CHECK(read_dice_term(text).complaint.empty());
}

TEST_CASE("bad dice are refused with their cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"", ""},
      {"six", ""},
      {"d6/2", "d3"},
      {"10d6>=4", "hits(10, 4)"},
      {"4d6kh5", "more dice than the 4"},
      {"2d6dl2", "At least one"},
      {"4d6kh3kl1", "only once"},
      {"d1!", "for ever"},
      {"d66!", "tens and units"},
      {"d0", "1 to 1000 sides"},
      {"0d6", "1 to 100 dice"},
      {"99999999999d6", "1 to 100 dice"},
      {"d6min7", "above 6"},
      {"d6min", "follow min"},
      {"2d6+", "follow the last sign"},
      {"4+", "follow the last sign"},
      {"2-7", "d6+1"},
      {"d6x1.5", "whole numbers"},
      {"d6xd6", "only by a number"},
      {"d6x0", "by 0"},
      {"d4+1x10", "(d4+1)x10"},
      {"(d6+1", "not closed"},
      {"d6x1000x1000", "1,000,000"},
      {"99999999999", "1,000,000"},
      {"d2+d2+d2+d2+d2+d2+d2+d2+d2", "8 groups"},
      {std::string(101, '('), "100 characters"},
  }));
  CAPTURE(text);
  CHECK_FALSE(parse_dice(text));
  check_says(why_not_dice(text), {cause});
}

TEST_CASE("a count is the least whose cumulative chance reaches the draw") {
  const auto check_inverts = [](const auto& distribution, const auto& count_at) {
    for (const double fraction : {0x1p-33, 1e-4, 0.013, 0.31, 0.499, 0.77, 0.9991, 1 - 0x1p-33}) {
      const int count = count_at(fraction);
      CAPTURE(fraction, count);
      CHECK(cdf(distribution, count) >= fraction - 1e-13);
      CHECK((count == 0 || cdf(distribution, count - 1) < fraction + 1e-13));
    }
  };
  for (const double mean : {1e-9, 0.3, 1.3, 17.0, 200.0, 200.5, 5000.0, 1e6}) {
    CAPTURE(mean);
    check_inverts(boost::math::poisson(mean), [&](double fraction) { return poisson_at(fraction, mean); });
  }
  for (const int trials : {1, 10, 64, 65, 1000, 1'000'000}) {
    for (const double chance : {1e-7, 0.2, 0.5, 0.97, 1 - 1e-12}) {
      CAPTURE(trials, chance);
      check_inverts(boost::math::binomial(trials, chance),
                    [&](double fraction) { return binomial_at(fraction, trials, chance); });
    }
  }
  CHECK(poisson_at(0.99, 0) == 0);
  CHECK(binomial_at(0.99, 0, 0.5) == 0);
  CHECK(binomial_at(0.99, 7, 0) == 0);
  CHECK(binomial_at(0.01, 7, 1) == 7);
}

TEST_CASE("2d6+1 has the chances that it should") {
  DiceStream stream({1});
  std::map<int, int> counts;
  for (int roll = 0; roll < 36'000; ++roll) ++counts[Dice{2, 6, 1}.roll(stream)];
  CHECK(counts.size() == 11);
  for (const auto& [total, count] : counts)
    CHECK_THAT(count, WithinAbs(1000 * (6 - std::abs(total - 8)), 300));
}

}  // namespace wargauge::test
