#include "sim/rolls.hpp"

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
  for (const char* text : {"", "6", "d", "0d6", "d0", "d101", "2d6+", "d6+d6", "-d6", "99999999999d6"})
    CHECK_FALSE(parse_dice(text));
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
