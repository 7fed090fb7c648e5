#include "report/verdict.hpp"

#include "analysis/figures.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

Estimate within(double value, double reach) {
  return {value, Interval{reach / 2, value - reach, value + reach}};
}

std::string verdict(const std::string& settings, std::uint64_t campaigns, bool with_control = true) {
  const auto campaign = prepare(hott_rules(settings));
  const Tally control = play(*prepare(hott_rules(settings + " carry_over=false")), campaigns);
  std::string text;
  for (const Finding& finding :
       find_verdict(campaign->shape(), play(*campaign, campaigns), with_control ? &control : nullptr)) {
    text += "[" + finding.conclusion + "] " + finding.evidence + "\n";
  }
  return text;
}

}  // namespace

TEST_CASE("figures show no more digits than their error allows") {
  CHECK(table_figure(within(0.185772, 0.00017), MeasureKind::rate) == "18.58% ±0.02");
  CHECK(table_figure(within(0.185772, 0.031), MeasureKind::rate) == "19% ±4");
  CHECK(table_figure(within(7.709895, 0.0013), MeasureKind::mean) == "7.710 ±0.002");
  CHECK(table_figure(within(12, 0), MeasureKind::mean) == "12");
  CHECK(table_figure(Estimate{0, Interval{0, 0, 3.7e-6}}, MeasureKind::rate) == "never seen");
  CHECK(table_figure(std::nullopt, MeasureKind::rate) == "no cases");
  CHECK(percent(within(0.185772, 0.00001)) == "18.6%");
  CHECK(percent(within(0.185772, 0.02)) == "19%");
  CHECK(percent(within(0.464, 0.15)) == "31 to 62%");
  CHECK(percent(within(0.004792, 0.00001)) == "0.48%");
  CHECK(points(within(-0.0001, 0.02)) == "0 points");
}

TEST_CASE("the verdict follows the numbers", "[release]") {
  check_says(verdict("years=3", 200'000),
             {"[The morale rules are harsh.]", "break point of 6 or less", "with morale fixed, never.",
              "[Losses spiral a little.]", "[Leaders snowball a little.]", "landless a little more often"});
  check_says(verdict("break_point.rule=compared", 50'000), {"are fairly harsh"});
  check_says(verdict("morale.loss_scale=0", 50'000),
             {"are not harsh", "do not spiral", "do not snowball", "about as often as with morale fixed"});
  check_says(verdict("morale.start=24 morale.max=24 morale.min=1 morale.loss_scale=10 morale.victory=24 "
                     "winter.per_province=0 battle.general_risk=0 battle.momentum=0",
                     50'000),
             {"Losses spiral badly"});
}

TEST_CASE("elimination is judged by players once most campaigns have some") {
  check_says(verdict("years=100", 2000),
             {"[Players are landless more often than with morale fixed.]", "At the end, so are 30"});
}

TEST_CASE("a few cases in many campaigns give no verdict") {
  const auto campaign = prepare(hott_rules());
  Scores scores(campaign->shape().sums());
  for (int lane = 0; lane < kBlock; ++lane) {
    scores.observe(core::rounds, lane, 6000, 1000);
    scores.observe(core::any_elimination_rate, lane, 0, 1000);
    scores.observe(core::elimination_rate, lane, 0, 6000);
    if (lane < 3) scores.observe(core::repeat_loss_rate, lane, 0);
    scores.observe_common(common::spliced_repeat_loss_rate, lane, 500, 1000);
  }
  Tally tally(campaign->shape().sums());
  tally.add(scores, 0, kBlock);
  const Finding spirals = find_verdict(campaign->shape(), tally, &tally).at(1);
  check_says(spirals.conclusion + spirals.evidence, {"Too few", "0 to 71%"});
}

TEST_CASE("the verdict claims nothing that the numbers cannot bear") {
  check_says(verdict("years=1", 12), {"Too few campaigns to say whether losses spiral",
                                      "Too few campaigns to say whether players are ever landless"});
  check_says(verdict("years=1 seasons_per_year=1", 1000),
             {"Spirals cannot be judged", "The morale rules cannot be judged"});
  check_says(verdict("break_point.rule=compared", 100), {"fairly harsh, if not worse."});
  check_says(verdict("morale.start=6", 1000), {"The control holds no such cases"});
  const std::string alone = verdict("years=3", 1000, false);
  check_says(alone, {"[] One defeat", "by luck and skill alone"});
  CHECK(alone.find("control") == std::string::npos);
}

}  // namespace wargauge::test
