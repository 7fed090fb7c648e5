#include "analysis/sweep/slices.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// A grid of x from 0 by `step`, and y of 0, 1 and 2, on which the measure is x + 10 y.
std::vector<Slice> slices_of(int xs, double step) {
  const Points points = [=](const std::function<void(const Point&)>& visit) {
    for (int x = 0; x < xs; ++x) {
      for (int y = 0; y < 3; ++y) visit({0, {x * step, y}, {1, {Estimate{x * step + 10 * y}}}});
    }
    visit({0, {0.0, 0}, {}, "skipped"});
  };
  Survey survey({.factors = {{"x"}, {"y"}}, .measures = {{"sum"}}});
  points([&survey](const Point& point) { return point.skipped.empty() ? survey.add(point) : void(); });
  std::vector<Slice> slices = {{0, 0}, {0, 1}, {0, 0, 1}};
  fill_slices(slices, survey, points);
  return slices;
}

}  // namespace

TEST_CASE("a slice averages over the other parameters") {
  const std::vector<Slice> slices = slices_of(5, 1);
  const Slice::Cell& cell = slices[0].cells.at({3.0, Value()});
  CHECK(std::tuple(cell.points, cell.lowest, cell.mean, cell.highest) == std::tuple(3, 3, 13, 23));
  CHECK(slices[1].cells.at({2, Value()}).mean == 22);
  CHECK(slices[2].cells.size() == 15);
  CHECK(slices[2].cells.at({4.0, 1}).first.value == 14);
  CHECK_FALSE(slices[2].is_banded);
}

TEST_CASE("many values are taken in round bands, and none is lost") {
  for (const Slice& slice : slices_of(10'001, 0.001)) {
    std::uint64_t points = 0;
    for (const auto& [place, cell] : slice.cells) points += cell.points;
    CHECK(points == 30'003);
    CHECK(slice.is_banded == (slice.across == 0));
    if (slice.across != 0 || slice.down) continue;
    REQUIRE(slice.cells.size() == 20);
    for (const auto& [place, cell] : slice.cells)
      CHECK_THAT(cell.mean, WithinAbs(*to_number(place.first) + 10, 0.001));
  }
}

}  // namespace wargauge::test
