#include "experiments/compare.hpp"

#include <cmath>

#include "analysis/quantity.hpp"
#include "experiments/load_rules.hpp"
#include "report/remedy.hpp"
#include "tests/support/support.hpp"
#include "tests/support/toy_system.hpp"

namespace wargauge::test {

namespace {

std::vector<Rules> toy_variants(const Strings& settings) {
  std::vector<Rules> variants;
  for (const std::string& some : settings) variants.push_back(load_rules(toys(), "toy", split(some, ' ')));
  return variants;
}

std::vector<Comparison> comparer(const std::vector<Rules>& variants, std::uint64_t campaigns,
                                 const Comparer::Options& options = {}, const Strings& across = {}) {
  std::vector<Axis> axes;
  for (const std::string& text : across)
    axes.emplace_back(*variants[0].schema, request_axis("--across", text), false);
  return Comparer(toys(), variants, axes, options).play({campaigns});
}

Change change(const std::vector<Comparison>& comparisons, const std::string& measure, int variant = 1) {
  const Change* found = comparisons.front().variants.at(variant).change_in(measure);
  REQUIRE(found != nullptr);
  return *found;
}

}  // namespace

TEST_CASE("every built-in differs from itself by exactly 0", "[release]") {
  for (const auto& [name, text] : toys().rule_files) {
    const std::vector<Rules> twice = load_variants(
        toys(), {name, name}, name.starts_with("hott") ? Strings{"battle.samples=1"} : Strings{});
    const std::vector<ComparedVariant> both =
        comparer(twice, sample_for(*toys().find(twice[0].system), 3001, 101))[0].variants;
    CHECK(both[1].name == name + " (2)");
    REQUIRE(both[1].changes.size() ==
            campaign_quantities(both[0].shape).size() + both[0].shape.players.size());
    for (const Change& one : both[1].changes) {
      INFO(name << ' ' << one.measure.key);
      REQUIRE(one.difference.has_value() == one.before.has_value());
      if (!one.difference) continue;
      CHECK(one.difference->value == 0);
      if (!one.difference->interval) continue;
      CHECK(one.difference->half_width() == 0);
      CHECK(one.p_adjusted == 1);
      CHECK(one.verdict == Verdict::negligible);
    }
  }
}

TEST_CASE("a paired difference and its error match the exact ones") {
  // On the same draw, the two differ only when it falls between 0.5 and 0.53.
  const Change found = change(comparer(toy_variants({"", "edge=0.53"}), 100'000), "attacker_win_rate");
  check_near(found.difference, 0.03);
  CHECK_THAT(found.difference->interval->std_error / std::sqrt(0.03 * 0.97 / 100'000), WithinAbs(1, 0.15));
  CHECK(found.verdict == Verdict::higher);
}

TEST_CASE("shared luck at least halves the error of a difference") {
  const std::vector<Rules> variants = load_variants(toys(), {"hott", "hott/gentle"}, {});
  const Change paired = change(comparer(variants, 200'000), "repeat_loss_rate");
  CHECK(paired.difference->interval->std_error <=
        0.5 * std::hypot(paired.before->interval->std_error, paired.after->interval->std_error));
}

TEST_CASE("paired intervals cover the truth 95% of the time", "[release]") {
  const std::vector<Rules> variants = toy_variants({"rounds=2", "rounds=2 edge=0.6"});
  int covered = 0;
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    // The first battle's loser loses again with chance p² + (1 - p)².
    const Interval found = *change(comparer(variants, 1024, {seed}), "repeat_loss_rate").difference->interval;
    covered += found.low <= 0.02 && found.high >= 0.02 ? 1 : 0;
  }
  CHECK(covered >= 367);  // 3 standard deviations each way
  CHECK(covered <= 393);
}

TEST_CASE("with no true effect false alarms stay within 5%", "[release]") {
  const std::vector<Rules> variants =
      toy_variants({"rounds=4 noise=1", "rounds=4 noise=1 luck=1", "rounds=4 noise=1 luck=2"});
  int alarms = 0;
  int unadjusted = 0;
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    std::vector<Change> changes;
    const std::vector<Comparison> comparisons = comparer(variants, 512, {seed});
    for (const ComparedVariant& variant : comparisons[0].variants)
      changes.insert(changes.end(), variant.changes.begin(), variant.changes.end());
    alarms += std::ranges::any_of(changes, &Change::is_real) ? 1 : 0;
    unadjusted +=
        std::ranges::any_of(changes, [](const Change& one) { return one.p_value.value_or(1) < 0.05; }) ? 1
                                                                                                       : 0;
  }
  CHECK(alarms <= 20);
  CHECK(unadjusted > 100);
}

TEST_CASE("a verdict tells what is real from what matters", "[release]") {
  const std::vector<Rules> variants = toy_variants({"", "edge=0.505", "edge=0.4", "luck=1"});
  const auto plenty = comparer(variants, 50'000);
  CHECK(change(plenty, "attacker_win_rate", 1).is_real());
  CHECK(change(plenty, "attacker_win_rate", 1).verdict == Verdict::negligible);
  CHECK(change(plenty, "attacker_win_rate", 2).verdict == Verdict::lower);
  CHECK(change(plenty, "attacker_win_rate", 2).surely_matters());
  CHECK(change(comparer(variants, 500), "attacker_win_rate", 3).verdict == Verdict::unclear);
  CHECK(change(comparer(variants, 50'000, {1, 1, true, {0.001}}), "attacker_win_rate").verdict ==
        Verdict::higher);
  CHECK(change(comparer(variants, 50'000, {1, 1, true, {0.01, {{"attacker_win_rate", 0.2}}}}),
               "attacker_win_rate", 2)
            .verdict == Verdict::negligible);
}

TEST_CASE("a few campaigns that happen to agree prove nothing") {
  const auto few = comparer(toy_variants({"", "edge=0.501"}), 20);
  for (const char* measure : {"attacker_win_rate", "rounds"}) {
    CHECK(change(few, measure).difference->value == 0);
    CHECK(change(few, measure).verdict == Verdict::unclear);
  }
}

TEST_CASE("across names the one assumption that flips a verdict") {
  // x3 acts through sin(x1), so its effect turns over with x1. x2 has no part in that.
  const auto comparisons =
      comparer(toy_variants({"x1=1", "x1=1 x3=2 edge=0.6"}), 2000, {}, {"x1=-1,1,2", "x2=0.5"});
  CHECK(comparisons.size() == 6);
  const std::vector<Robustness> all = find_robustness(comparisons, 1);
  const Robustness own = *std::ranges::find(all, "own", &Robustness::subject);
  CHECK(own.as_written == "higher");
  REQUIRE(own.flips.size() == 1);
  CHECK(own.flips[0].verdict == "lower");
  CHECK(own.flips[0].causes == std::vector<Strings>{{"x1 = -1"}});
  const Robustness wins = *std::ranges::find(all, "attacker_win_rate", &Robustness::subject);
  CHECK(wins.as_written == "higher");
  CHECK(wins.flips.empty());
}

TEST_CASE("different systems are compared on the measures that they share") {
  const auto comparisons = comparer(load_variants(toys(), {"hott", "toy"}, {}), 1000);
  CHECK(change(comparisons, "rounds").difference->value == -5);
  CHECK(comparisons[0].variants[1].changes.size() ==
        int{core::kCount} + common::kListed + 1 + 2);  // the gap, and two seats
}

}  // namespace wargauge::test
