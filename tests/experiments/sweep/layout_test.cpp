#include "experiments/sweep/layout.hpp"

#include <map>
#include <numeric>

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

using Numbers = std::vector<std::uint64_t>;

Numbers order_of(const Layout& layout) {
  Numbers points;
  for (Layout::Order order(layout); const auto point = order.next();) points.push_back(*point);
  return points;
}

Numbers up_to(std::uint64_t count) {
  Numbers numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

TEST_CASE("a grid has every combination with the last key changing fastest") {
  const Layout layout(Design::grid, {2, 1, 3}, 0, 1);
  REQUIRE(layout.points() == 6);
  for (std::uint64_t point = 0; point < 6; ++point)
    CHECK(layout.at(point) == Numbers{point / 3, 0, point % 3});
}

TEST_CASE("every design plays each point once") {
  for (const Layout& layout : {Layout(Design::grid, {7, 3, 11, 2}, 0, 5), Layout(Design::grid, {1}, 0, 1),
                               Layout(Design::lhs, {5, 9}, 77, 2), Layout(Design::sobol, {5, 9}, 21, 3)}) {
    Numbers points = order_of(layout);
    std::ranges::sort(points);
    CHECK(points == up_to(layout.points()));
  }
}

TEST_CASE("a Latin hypercube has one point in each slice of each key") {
  const std::uint64_t count = GENERATE(1, 10, 64, 1000);
  const Layout layout(Design::lhs, Numbers(6, count * 1000), count, count);
  for (std::size_t key = 0; key < 6; ++key) {
    Numbers slices;
    for (std::uint64_t point = 0; point < count; ++point) slices.push_back(layout.at(point)[key] / 1000);
    std::ranges::sort(slices);
    CHECK(slices == up_to(count));
  }
}

TEST_CASE("any beginning of a sweep is more even than a random sample") {
  const Design design = GENERATE(Design::grid, Design::lhs, Design::sobol);
  const Layout layout(design, {12, 12, 12}, design == Design::grid ? 0 : 1000, 1);
  // A sobol sample's points are alike on purpose, so each sample counts once.
  const std::size_t stride = design == Design::sobol ? 5 : 1;
  const Numbers order = order_of(layout);
  for (const std::size_t taken : {50, 200, 700}) {
    for (std::size_t key = 0; key < 3; ++key) {
      std::array<double, 9> cells{};
      for (std::size_t i = 0; i < taken; ++i) {
        const Numbers levels = layout.at(order[i * stride]);
        ++cells[levels[key] / 4 * 3 + levels[(key + 1) % 3] / 4];
      }
      const double expected = static_cast<double>(taken) / 9;
      double chi_squared = 0;
      for (const double count : cells) chi_squared += (count - expected) * (count - expected) / expected;
      CHECK(chi_squared < 4);  // a random sample averages 8
    }
  }
}

TEST_CASE("the fewest sobol samples try every change of each key") {
  const std::size_t keys = GENERATE(1, 2, 5, 10, 33, 100);
  const Layout layout(Design::sobol, Numbers(keys, 4), 16, keys);
  for (std::size_t key = 0; key < keys; ++key) {
    Numbers changes;
    for (std::uint64_t a = 0; a < layout.points(); a += keys + 2)
      changes.push_back(4 * layout.at(a)[key] + layout.at(a + 2 + key)[key]);
    std::ranges::sort(changes);
    CHECK(changes == up_to(16));
  }
}

TEST_CASE("more than a million points are refused") {
  CHECK(Layout(Design::grid, {1000, 1000}, 0, 1).points() == 1'000'000);
  check_says(refusal([] { Layout(Design::grid, {1000, 1001}, 0, 1); }), {"1,000,000"});
  check_says(refusal([] { Layout(Design::grid, Numbers(64, 1U << 16U), 0, 1); }), {"1,000,000"});
  check_says(refusal([] { Layout(Design::sobol, {5, 5, 5}, 200'001, 1); }), {"1,000,000"});
}

}  // namespace wargauge::test
