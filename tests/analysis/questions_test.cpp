// Each script in planted/ has a character that its first line states.
#include "analysis/questions.hpp"

#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "experiments/trial.hpp"
#include "sim/block_player.hpp"
#include "sim/serial_worker.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

Trial played_for_verdict(const std::string& name, const std::string& settings, std::uint64_t campaigns,
                         std::uint64_t seed = 1) {
  const std::string source = registry().rule_files.contains(name)
                                 ? name
                                 : fmt::format(WARGAUGE_SOURCE "/tests/analysis/planted/{}.lua", name);
  Trial trial(registry(), with_control(load_rules(registry(), source, split(settings, ' '))), seed, 2,
              Depth::verdict);
  trial.play({campaigns});
  return trial;
}

std::vector<Assessment> assessed(const std::string& name, const std::string& settings = "",
                                 std::uint64_t campaigns = 20'000) {
  return assess(played_for_verdict(name, settings, campaigns).played());
}

const Assessment& on(Question question, const std::vector<Assessment>& all) {
  return all[static_cast<int>(question)];
}

// Of spirals, snowballing, elimination and seats.
std::string judgements(const std::vector<Assessment>& all) {
  return fmt::format("{} {} {} {}", all[1].judgement(), all[2].judgement(), all[3].judgement(),
                     all[4].judgement());
}

Estimate between(double low, double high) {
  return {(low + high) / 2, Interval{(high - low) / 4, low, high}};
}

}  // namespace

TEST_CASE("each planted character gets its judgement", "[release]") {
  const auto [name, settings, wanted] = GENERATE(table<std::string, std::string, std::string>({
      {"luck", "", "level level level level"},
      {"luck-race", "", "level level level level"},
      {"luck-ruin", "", "level level unjudged level"},
      {"luck-golf", "", "level level level level"},
      {"luck-prize", "", "level level level level"},
      {"luck-tenths", "", "level level level level"},
      {"luck-conquest", "", "level level unjudged level"},
      {"cup", "", "level level unjudged level"},
      {"league", "", "level level level level"},
      {"skill", "", "level level level bad"},
      {"league", "players=4 player.1.skill=2", "level level level level"},
      {"runaway-odds", "battle.strength_exponent=0 player.1.skill=1", "level level level unjudged"},
      {"runaway-income", "", "level bad level level"},
      {"runaway-land", "", "level bad level level"},
      {"runaway-odds", "", "bad bad level level"},
      {"league", "players=4 bonus=3", "level bad level level"},
      {"own-dice", "", "bad bad level level"},
      {"momentum", "", "plain level level level"},
      {"rubber-band", "", "lower lower level level"},
      {"knock-out", "", "unjudged unjudged unjudged level"},
      {"secret-score", "", "level unjudged level level"},
  }));
  CAPTURE(name, settings);
  CHECK(judgements(assessed(name, settings)) == wanted);
}

// With n fair games to come, the first is worth the chance that they end level, or within one of it.
TEST_CASE("under pure luck the figure and its baseline both have the exact answer", "[release]") {
  const auto [name, gap] = GENERATE(table<std::string, double>({{"luck", 35.0 / 128},
                                                                {"luck-race", 6.0 / 16},
                                                                {"luck-golf", 6.0 / 16},
                                                                {"luck-ruin", 0.5},
                                                                {"luck-prize", 20.0 / 64},
                                                                {"luck-tenths", 3.0 / 8},
                                                                {"luck-conquest", 2.0 / 6},
                                                                {"cup", 0}}));
  CAPTURE(name);
  const std::vector<Assessment> all = assessed(name);
  for (const auto figure : {&Assessment::estimate, &Assessment::baseline}) {
    check_near(on(Question::snowball, all).*figure, gap);
    check_near(on(Question::spiral, all).*figure, 0.5);
  }
}

// A player's chance is their share of the towns, which the opening moves by one either way.
TEST_CASE("players who go out one by one do not make luck look like a runaway", "[release]") {
  const int players = GENERATE(3, 4);
  const Assessment found =
      on(Question::snowball, assessed("luck-last-standing", fmt::format("players={}", players), 12'000));
  check_near(found.estimate, 2.0 / (3 * players));
  check_near(found.baseline, 2.0 / (3 * players));
  CHECK(found.judgement() == "level");
}

TEST_CASE("the interval of an excess covers 0 when nothing carries over", "[release]") {
  const std::string name = GENERATE("skill", "luck-ruin");
  constexpr int kSeeds = 100;
  std::array<int, 2> covered{};
  for (int seed = 0; seed < kSeeds; ++seed) {
    const std::vector<Assessment> all = assess(played_for_verdict(name, "", 768, seed).played());
    for (const int i : {0, 1})
      covered[i] += all[1 + i].excess->interval->low <= 0 && all[1 + i].excess->interval->high >= 0 ? 1 : 0;
  }
  CHECK(covered[0] >= 89);
  CHECK(covered[1] >= 89);
}

TEST_CASE("the part through the odds is what the control lacks", "[release]") {
  const Assessment by_odds = on(Question::snowball, assessed("runaway-odds"));
  check_near(by_odds.through_odds, by_odds.excess->value);
  CHECK_FALSE(on(Question::snowball, assessed("own-dice", "", 1000)).through_odds);

  // Casualties last in Warmaster's control too.
  const Assessment by_casualties = on(Question::snowball, assessed("warmaster", "", 3000));
  CHECK(by_casualties.judgement() == "bad");
  CHECK(by_casualties.through_odds->interval->high < by_casualties.excess->value / 3);
}

TEST_CASE("a system with no control is judged all the same", "[release]") {
  const std::vector<Assessment> all = assessed("total-war", "members.skill_sd=3", 1500);
  CHECK(on(Question::spiral, all).is_worse_than_baseline());
  CHECK(on(Question::snowball, all).grade);
  CHECK(on(Question::elimination, all).obstacle == Assessment::Obstacle::no_baseline);
}

TEST_CASE("seats are judged only against those with the same settings") {
  const Assessment edge = on(Question::seats, assessed("runaway-odds", "battle.attacker_edge=-0.5", 1000));
  CHECK(edge.judgement() == "bad");
  CHECK(edge.best_seat == 1);
  CHECK(on(Question::seats, assessed("hott", "player.1.skill=2 player.2.name=Ash", 30'000)).judgement() ==
        "level");
}

TEST_CASE("a few campaigns settle nothing") {
  CHECK(judgements(assessed("luck", "", 50)) == "unclear unclear unclear unclear");
}

TEST_CASE("a grade claims only what its whole interval supports") {
  CHECK(grade_of(between(-0.02, 0.029)).excess == Excess::negligible);
  CHECK(grade_of(between(0.005, 0.02)).excess == Excess::negligible);
  CHECK(grade_of(between(-0.02, 0.04)).excess == Excess::unclear);
  CHECK(grade_of(between(0.011, 0.02)).excess == Excess::slight);
  CHECK(grade_of(between(-0.02, -0.011)).excess == Excess::lower);
  CHECK(grade_of(between(0.04, 0.2)).or_worse);
  CHECK(grade_of(between(0.08, 0.09), 0.5).excess == Excess::strong);
}

// The odds are as the square of the ratio of strengths.
TEST_CASE("the weaker side's wins are counted by the size of the gap") {
  const Scratch scratch;
  const std::string path = scratch.write("gaps.lua", R"(function play(c)
    for _, weaker in ipairs { 100, 90, 80, 50 } do
      c:battle(2, 1, { attacker_strength = 100, defender_strength = weaker })
      c:end_round { holdings = { 0, 0 }, condition = { weaker, 100 } }
    end
  end)");
  const Tally tally = play(*prepare(load_rules(registry(), path)), 3000);
  const auto chance = [](double ratio) { return ratio * ratio / (1 + ratio * ratio); };
  check_near(estimate(tally.common(common::underdog_small_gap_rate), MeasureKind::rate), chance(0.9));
  check_near(estimate(tally.common(common::underdog_medium_gap_rate), MeasureKind::rate), chance(0.8));
  check_near(estimate(tally.common(common::underdog_large_gap_rate), MeasureKind::rate), chance(0.5));
  CHECK(total(tally.common(common::underdog_win_rate).denominator) == 3 * 3000);
}

// With two players, each one's enemy is known from the History.
TEST_CASE("HOTT's lanes count the weaker side's wins as the plain definition does") {
  const auto campaign = prepare(hott_rules("players=2 years=6"));
  on_every_instruction_set([&campaign] {
    BlockPlayer player(*campaign, 1);
    const Scores& scores = player.play_alone(0);
    const SumIndex index = campaign->shape().sums();
    for (int lane = 0; lane < kBlock; ++lane) {
      History unused(2, 1);
      Scores expected(index);
      const Block block;
      CampaignLog log(block, lane, unused, expected);
      for (int round = 0; round < 12; ++round) {
        const std::vector<ExactStanding> sides = player.history().standings(round, lane);
        log.weigh_battle(sides[0].result, sides[0].condition, sides[1].condition);
      }
      for (int sum = index.of_common(common::underdog_win_rate); sum < index.of_common(common::kListed);
           ++sum)
        REQUIRE(scores.total(sum, lane) == expected.total(sum, lane));
    }
  });
}

}  // namespace wargauge::test
