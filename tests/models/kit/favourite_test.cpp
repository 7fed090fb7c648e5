#include "models/kit/favourite.hpp"
#include "sim/dice.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("the weightier consideration wins") {
  Favourite choice(1);
  CHECK_FALSE(choice.chosen());
  choice.offer(4, ranked(-1000, true, 2000, 2000));
  choice.offer(0, ranked(-999, false, -2000, -2000));
  choice.offer(7, ranked(-1000, false, 0, 0));
  CHECK(choice.chosen() == 0);
}

TEST_CASE("options that tie are chosen equally often") {
  const int spacing = GENERATE(1, 2, 64, 128);
  const int options = GENERATE(2, 3, 9);
  constexpr int kDraws = 90'000;
  std::vector<double> shares(options);
  DiceStream dice({1});
  for (int draw = 0; draw < kDraws; ++draw) {
    Favourite choice(dice());
    for (int option = 0; option < options; ++option) choice.offer(option * spacing);
    shares[*choice.chosen() / spacing] += 1.0 / kDraws;
  }
  const double fair = 1.0 / options;
  for (const double share : shares)
    CHECK_THAT(share, WithinAbs(fair, 4.5 * std::sqrt(fair * (1 - fair) / kDraws)));
}

}  // namespace wargauge::test
