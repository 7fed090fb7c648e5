#include "analysis/equilibrium.hpp"

#include <numeric>

#include "sim/rolls.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("the steadiest mix leaves next to nothing to gain, in random fair games") {
  DiceStream dice({7});
  for (int game = 0; game < 40; ++game) {
    const auto size = static_cast<std::size_t>(2 + game % 6);
    PayoffTable table(size, std::vector(size, 0.5));
    for (std::size_t one = 0; one < size; ++one) {
      for (std::size_t other = 0; other < one; ++other)
        table[other][one] = 1 - (table[one][other] = roll_fraction(dice));
    }
    const MixWeights mix = steadiest_mix({&table, 1}, MixWeights(size));
    double most = 0;
    for (const std::vector<double>& row : table)
      most = std::max(most, std::inner_product(row.begin(), row.end(), mix.begin(), 0.0));
    CHECK(most < 0.5 + 0.015);
    CHECK_THAT(std::accumulate(mix.begin(), mix.end(), 0.0), WithinAbs(1, 1e-9));
    CHECK_THAT(gain_by_leaving(table, mix), WithinAbs(most - 0.5, 1e-9));
  }
}

TEST_CASE("hawks and doves settle where each does as well as the other") {
  const PayoffTable table = {{0.1, 0.9}, {0.3, 0.6}};
  CHECK_THAT(steadiest_mix({&table, 1}, {1, 0}).front(), WithinAbs(0.6, 1e-9));
}

}  // namespace wargauge::test
