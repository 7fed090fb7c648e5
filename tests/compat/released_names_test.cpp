// As a program for version 1.0.0 would have it. tests/release/ has two whole ones.
#include <set>

#include "analysis/remedy.hpp"
#include "analysis/verdict.hpp"
#include "experiments/compare.hpp"
#include "experiments/explain/findings.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/sweep/crew.hpp"
#include "experiments/tune/advice.hpp"
#include "sim/rolls.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("a comparison, an explanation and a search go by their released names") {
  const Contest contest(registry(), load_variants(registry(), {"hott", "hott/gentle"}, {}), {},
                        {.threads = 2});
  std::uint64_t told = 0;
  const std::vector<Contender> variants =
      contest.play({20'000}, [&told](std::uint64_t done, std::uint64_t) { told = done; }).front().variants;
  CHECK(told == 80'000);
  CHECK(find_remedy(variants[0], variants[1]).conclusion == "cures the harshness");

  const Stage stage(registry(), hott_rules(), 1, 2);
  check_says(find_cause(rank_causes(stage, {usual_quantity(stage)}, {5000}).rankings[0]).conclusion,
             {"beaten as attacker"});

  const Edits edits(stage.rules, axes_to_tune(stage.rules, {{"morale.failed_attack"}}, {}));
  const TuneOptions options{1, 2, 20'000, 1};
  std::set<int> changes;
  const Tuning tuning =
      tune(registry(), edits, read_goals(stage.shape.measures, {"one_defeat_brittle_rate<10%"}), options,
           [&changes](int count, double) { changes.insert(count); });
  CHECK(changes == std::set{1});
  check_says(find_advice(edits, options, tuning).conclusion, {"Change morale.failed_attack"});
}

TEST_CASE("a verdict, a grade and a measure go by their released names") {
  Trial trial(registry(), with_control(hott_rules()), {1, 2, false});
  trial.play({50'000});
  const Shape& shape = trial.variants()[0].batch.shape();
  const Tally& rules = trial.variants()[0].batch.tally();
  const Tally& control = trial.variants()[1].batch.tally();
  CHECK(find_verdict(shape, rules, &control).at(1).conclusion == "Losses spiral a little.");
  CHECK(grade_harshness(*shape.headline, rules, control).excess == Excess::strong);
  CHECK(main_measures(shape).front() == shape.headline->measure);
  CHECK(find_quantity(shape.measures, "rounds-lead_changes").less == core::lead_changes);
}

TEST_CASE("a threshold cannot be tuned, whether or not its system says what it is") {
  Rules rules = load_rules(registry(), GENERATE("warmaster", "blood-in-the-sand"));
  auto schema = std::make_shared<Schema>(*rules.schema);
  schema->parameters.push_back({"measure.own", ValueKind::flag, true});
  rules.schema = schema;
  int thresholds = 0;
  for (const Parameter& parameter : schema->parameters) {
    if (!parameter.key.starts_with("measure.")) continue;
    check_says(refusal([&] { axes_to_tune(rules, {{parameter.key}}, {}); }), {"goalposts"});
    ++thresholds;
  }
  CHECK(thresholds == 4);
}

TEST_CASE("dice unpack into their released parts") {
  Dice dice = parse_dice("2d6+1").value();
  auto& [count, sides, bonus] = dice;
  ++bonus;
  const auto [same_count, same_sides, raised] = dice;
  CHECK(std::array{count, sides, same_count, same_sides, raised} == std::array{2, 6, 2, 6, 2});
}

TEST_CASE("a sweep's points are played by their released names") {
  const Study study =
      load_study(registry(), "hott", {.axes = {request_axis("--vary", "years=1,2")}, .effort = Effort{300}});
  const PointPlayer player(registry(), study, 1);
  CHECK(fly_pilot(player).campaigns == 300);
  Crew crew(player, {1});
  crew.follow(unpack_orders(pack(Orders{{{1}}})));
  Harvest harvest;
  while (harvest.reports.empty()) harvest = unpack_harvest(pack(crew.harvest(std::chrono::milliseconds(10))));
  CHECK(harvest.reports[0].campaigns == 300);
  CHECK(make_contender("a", player.prepare(0, 1).variants().front().batch).name == "a");
}

}  // namespace wargauge::test
