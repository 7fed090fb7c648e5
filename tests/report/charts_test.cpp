#include <fmt/format.h>

#include "analysis/figures.hpp"
#include "experiments/load_rules.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

Rules called(std::string name, Rules rules) {
  rules.name = std::move(name);
  return rules;
}

Strings bars_of(const Chart& chart) {
  Strings names;
  for (const Mark& mark : chart.marks) names.push_back(to_text(mark.x));
  return names;
}

const Cells& row_of(const Table& table, const std::string& name) {
  const auto found =
      std::ranges::find_if(table.rows, [&name](const Cells& row) { return row.front() == name; });
  REQUIRE(found != table.rows.end());
  return *found;
}

}  // namespace

TEST_CASE("a figure has no exponent while it can be read without") {
  const auto [number, digits, text] = GENERATE(table<double, int, std::string>({{20135.2, 3, "20135"},
                                                                                {99.96, 3, "100"},
                                                                                {100, 2, "100"},
                                                                                {999.7, 3, "1000"},
                                                                                {12.04, 3, "12"},
                                                                                {-0.5, 4, "-0.5"},
                                                                                {-0.0, 3, "0"},
                                                                                {0.00002134, 3, "0.0000213"},
                                                                                {2.44e18, 2, "2.4×10^18"},
                                                                                {-3e-12, 2, "-3×10^-12"}}));
  CHECK(to_digits(number, digits) == text);
}

TEST_CASE("estimates that every campaign agrees on have no exponent") {
  const auto exactly = [](double value) { return Estimate{value, Interval{0, value, value}}; };
  CHECK(table_figure(exactly(0.00002), MeasureKind::mean) == "0.00002");
  CHECK(points(exactly(12.5)) == "1250 points");
  CHECK(Quantity{{.kind = MeasureKind::mean}}.amount(2'500'000) == "2500000");
}

TEST_CASE("compare draws every variant, with the same bars in the same order on one scale") {
  std::vector<Rules> variants;
  for (int i = 0; i < 14; ++i)
    variants.push_back(called(
        fmt::format("v{}", i),
        hott_rules(i % 2 == 0 ? fmt::format("years={}", 1 + i / 2) : fmt::format("winter.flat={}", i / 2))));
  const Comparer comparer(registry(), variants, {}, {1}, {});
  const std::vector<Chart> charts =
      compare_page(variants, comparer, comparer.play({512})).sections.at(1).charts;
  REQUIRE(charts.size() == 13);
  std::vector<double> furthest(charts.front().marks.size());
  for (const Chart& chart : charts) {
    CHECK(chart.scale == "rates");
    REQUIRE(bars_of(chart) == bars_of(charts.front()));
    for (std::size_t i = 0; i < furthest.size(); ++i)
      furthest[i] = std::max(furthest[i], std::abs(chart.marks[i].value));
  }
  CHECK(furthest.size() == 16);
  CHECK(std::ranges::is_sorted(furthest, std::greater()));
}

TEST_CASE("a baseline is named, with every setting that differs and every measure's difference") {
  const std::vector variants = {
      called("last year's", hott_rules()),
      hott_rules("years=2 winter.flat=3 morale.victory=3 morale.min=3 morale.loss_scale=0.5 "
                 "morale.failed_attack=-1 provinces.start=5")};
  const Comparison comparison = Comparer(registry(), variants, {}, {1}, {}).play({2048}).front();
  Page page;
  add_baseline(page, variants[0], variants[1], comparison);
  check_says(page.verdict.at(0).evidence.back(), {R"(The baseline is "last year's".)", "change 7 settings"});
  const Table& settings = page.sections.at(0).tables.at(1);
  CHECK(settings.rows.size() == 8);
  CHECK(settings.rows.front() == Cells{"Setting", "last year's", "these rules"});
  CHECK(row_of(settings, "years") == Cells{"years", "3", "2"});

  const Table& all = page.sections.at(1).tables.at(0);
  CHECK(all.rows.size() == 1 + comparison.variants.back().changes.size());
  CHECK(row_of(all, "win_rate@6").at(3).find("±") != std::string::npos);
  for (const Table* table : {&all, &std::as_const(page).sections.at(0).tables.at(0)}) {
    const Cells& rounds = row_of(*table, "rounds");
    CHECK(rounds.at(1) == "6");
    CHECK(rounds.at(2) == "4");
    CHECK(rounds.at(3).starts_with("-2.00 ±"));
  }
}

TEST_CASE("a curve shows where the present value stands, even if that is not on it") {
  const std::string key = "interception.per_round";
  const auto page_at = [&key](const Strings& values, const Value& now) {
    std::vector<Rules> variants;
    for (const std::string& value : values)
      variants.push_back(called(value, load_rules(registry(), "blood-in-the-sand", {key + '=' + value})));
    Trial trial(registry(), variants, {});
    trial.play({8});
    return curve_page(trial, key, now,
                      {quantity_for(Question::spiral, trial.variants().front().batch.shape()).value()});
  };
  const Page none = page_at({"1", "2", "none"}, "none");
  const Chart& chart = none.sections.at(0).charts.at(0);
  CHECK(bars_of(chart) == Strings{"1", "2"});
  CHECK(chart.level.value().x == Value("none"));
  check_says(none.verdict.at(0).evidence.back(), {"It is now none, which has no place"});

  const Page missing = page_at({"1", "3"}, std::int64_t{2});
  CHECK(missing.sections.at(0).charts.at(0).marker == Value(std::int64_t{2}));
  check_says(missing.verdict.at(0).evidence.back(), {"It is now 2, which is not among"});

  CHECK(page_at({"1", "2"}, 2.0).verdict.at(0).evidence.back() == "It is now 2.");
}

}  // namespace wargauge::test
