#include "sim/land_survey.hpp"

#include "experiments/load_rules.hpp"
#include "experiments/trial.hpp"
#include "tests/support/crew.hpp"

namespace wargauge::test {
namespace {

LandSurvey survey_in_play(const Rules& rules, std::uint64_t campaigns, const Execution& execution,
                          Depth depth = Depth::rounds) {
  Trial trial(registry(), {rules}, 1, execution, depth);
  for (const std::uint64_t stop : {std::uint64_t{100}, std::uint64_t{512}, campaigns}) trial.play({stop});
  return trial.variants().front().batch.survey();
}

}  // namespace

TEST_CASE("a batch surveys the map as it plays, on any threads and in a crew") {
  const Rules rules = GENERATE(load_rules(registry(), "recipe/hex-map", {"rounds=5"}),
                               load_rules(registry(), "warmaster", {"campaign.years=1"}));
  const auto campaign = prepare(rules);
  Batch at_once(*campaign, 1, {}, Depth::rounds);
  at_once.play_until(700);
  const LandSurvey apart = at_once.survey();
  REQUIRE(apart.campaigns == 700);
  double starters = 0;
  for (const auto& [home, start] : apart.starts) starters += total(start.players);
  CHECK(starters == 700 * campaign->shape().player_count());
  CHECK((survey_in_play(rules, 700, {}) == apart));
  CHECK((survey_in_play(rules, 700, 7) == apart));
  LandSurvey shared;
  run_in_crew(3, [&](const Execution& execution) { shared = survey_in_play(rules, 700, execution); });
  CHECK((shared == apart));
}

TEST_CASE("a batch surveys only its first campaigns, only at full depth, and only a map") {
  const Rules rules = load_rules(registry(), "recipe/hex-map", {"rounds=1"});
  CHECK(survey_in_play(rules, kSurveyedCampaigns + 100, {}).campaigns == kSurveyedCampaigns);
  CHECK((survey_in_play(rules, 600, {}, Depth::verdict) == LandSurvey()));
  CHECK((survey_in_play(load_rules(registry(), "recipe"), 600, {}) == LandSurvey()));
}

}  // namespace wargauge::test
