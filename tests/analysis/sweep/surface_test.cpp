#include "analysis/sweep/surface.hpp"

#include <cmath>

#include "experiments/sweep/layout.hpp"
#include "tests/support/support.hpp"
#include "tests/support/toy_system.hpp"

namespace wargauge::test {

namespace {

using Values = std::vector<Value>;

double real(const Value& value) { return std::get<double>(value); }

// Of one measure, which has no cases where `height` gives none.
std::optional<Surface> fit(const std::vector<Values>& places,
                           const std::function<std::optional<double>(const Values&)>& height) {
  const Points points = [&](const std::function<void(const Point&)>& visit) {
    for (std::uint64_t i = 0; i < places.size(); ++i) {
      const std::optional<double> value = height(places[i]);
      visit({i,
             places[i],
             {1, {value ? std::optional(Estimate{*value, Interval{0, *value, *value}}) : std::nullopt}}});
    }
  };
  SweepOutline outline;
  outline.factors.resize(places[0].size());
  outline.measures.resize(1);
  Survey survey(outline);
  points([&survey](const Point& point) { survey.add(point); });
  return fit_surfaces(survey, points).at(0);
}

// Three numbers from -1 to 1.
std::vector<Values> cube(Design design, std::uint64_t levels, std::uint64_t samples = 0) {
  const Layout layout(design, {levels, levels, levels}, samples, 1);
  std::vector<Values> places(layout.points());
  for (std::uint64_t point = 0; point < places.size(); ++point) {
    for (const std::uint64_t level : layout.at(point))
      places[point].emplace_back(2 * static_cast<double>(level) / static_cast<double>(levels - 1) - 1);
  }
  return places;
}

}  // namespace

TEST_CASE("a surface finds the exact shares of a polynomial") {
  // On -1, 0, 1 the variances are 6 for 3x, 8/9 for 2y², and 4/9 for xy.
  const auto height = [](const Values& at) {
    return 5 + 3 * real(at[0]) + 2 * std::pow(real(at[1]), 2) + real(at[0]) * real(at[1]);
  };
  const Surface surface = fit(cube(Design::grid, 3), height).value();
  CHECK_THAT(surface.effects[0].share, WithinAbs(58.0 / 66, 1e-6));
  CHECK_THAT(surface.effects[1].share, WithinAbs(12.0 / 66, 1e-6));
  CHECK_THAT(surface.effects[2].share, WithinAbs(0, 1e-6));
  CHECK_THAT(surface.effects[0].change, WithinAbs(6, 1e-6));
  CHECK_THAT(surface.quality->r_squared, WithinAbs(1, 1e-6));
}

TEST_CASE("a surface owns up to a poor fit") {
  const auto height = [](const Values& at) {
    return ishigami(3.14 * real(at[0]), 3.14 * real(at[1]), 3.14 * real(at[2]));
  };
  const Surface::Quality quality = *fit(cube(Design::lhs, 1'000'000, 500), height).value().quality;
  CHECK(quality.r_squared < 0.6);
  CHECK_THAT(quality.typical_miss,
             WithinAbs(std::sqrt(13.84 * (1 - quality.r_squared)), 0.15));  // 13.84 is its variance
}

TEST_CASE("a surface takes choices and points with no cases") {
  std::vector<Values> places;
  for (const char* choice : {"a", "b", "c"}) {
    for (int number = 0; number < 8; ++number)
      places.push_back({std::string(choice), static_cast<double>(number)});
  }
  const auto height = [](const Values& at) -> std::optional<double> {
    const std::map<std::string, double> bonus = {{"a", 2}, {"b", -1}, {"c", 4}};
    if (real(at[1]) == 3) return std::nullopt;
    return bonus.at(to_text(at[0])) - real(at[1]);
  };
  const Surface surface = fit(places, height).value();
  CHECK(to_text(surface.effects[0].from) + to_text(surface.effects[0].to) == "bc");
  CHECK_THAT(surface.effects[0].change, WithinAbs(5, 1e-5));
  CHECK_THAT(surface.effects[1].change, WithinAbs(-7, 1e-5));
}

TEST_CASE("there is no surface for a constant or from too few points") {
  CHECK_FALSE(fit(cube(Design::grid, 3), [](const Values&) { return 0.1; }));
  CHECK_FALSE(fit(cube(Design::lhs, 1000, 3), [](const Values& at) { return real(at[0]); }));
}

}  // namespace wargauge::test
