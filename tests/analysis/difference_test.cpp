#include "analysis/difference.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("Holm's adjustment matches a worked example") {
  // Sorted, they are multiplied by 5, 4, 3, 2 and 1, and may not fall.
  const std::vector<double> adjusted = holm({0.04, 0.01, 0.6, 0.005, 0.03});
  const std::vector<double> exact = {0.09, 0.04, 0.6, 0.025, 0.09};
  REQUIRE(adjusted.size() == exact.size());
  for (std::size_t i = 0; i < exact.size(); ++i) CHECK_THAT(adjusted[i], WithinAbs(exact[i], 1e-15));
  CHECK(holm({0.7, 0.8}) == std::vector<double>{1, 1});
}

TEST_CASE("a p-value is that of Student's t") {
  // The errors are 1. Printed tables give t = 2.228 and 3.169 for 5% and 1%, at 10 degrees of freedom.
  const auto p = [](double value, double reach, int groups) {
    return p_value({value, Interval{1, value - reach, value + reach}, groups});
  };
  CHECK_THAT(p(2.228, 2.228, 11), WithinAbs(0.05, 1e-4));
  CHECK_THAT(p(-3.169, 2.228, 11), WithinAbs(0.01, 1e-4));
  CHECK(p(0, 2, 256) == 1);
  CHECK(p(1000, 4.303, 3) == 0.25);  // three groups agree by chance that often
}

}  // namespace wargauge::test
