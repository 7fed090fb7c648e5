// Where the time goes, on one thread. An item is a campaign, or a quad of dice.
#include <benchmark/benchmark.h>

#include "experiments/load_rules.hpp"
#include "sim/block_player.hpp"
#include "sim/dice.hpp"
#include "sim/scores.hpp"
#include "tests/reference/plain_hott.hpp"

namespace wargauge {
namespace {

using Settings = std::vector<std::string>;

Rules rules_with(const Settings& settings) { return load_rules(built_in_registry(), "hott", settings); }

std::unique_ptr<const Campaign> prepare(const Rules& rules) {
  return built_in_registry().find("hott")->prepare(rules);
}

template <class Step>
void repeat(benchmark::State& state, std::uint64_t items, const Step& step) {
  std::uint64_t done = 0;
  for (; state.KeepRunning(); done += items) step(done);
  state.SetItemsProcessed(static_cast<std::int64_t>(done));
}

void plain_simulator(benchmark::State& state) {
  constexpr std::uint64_t kCampaigns = 50'000;
  reference::PlainHott plain(rules_with({}));
  plain.play(kCampaigns);  // it solves battles as it meets them
  repeat(state, kCampaigns,
         [&](std::uint64_t /*first*/) { benchmark::DoNotOptimize(plain.play(kCampaigns)); });
}

void play_and_score(benchmark::State& state, const Settings& settings) {
  constexpr std::uint64_t kCampaigns = 65'536;
  const auto campaign = prepare(rules_with(settings));
  BlockPlayer player(*campaign, 1);
  Tally tally(campaign->shape().sums());
  repeat(state, kCampaigns,
         [&](std::uint64_t first) { player.play_range(first, first + kCampaigns, tally, nullptr); });
}

void score_only(benchmark::State& state) {
  const auto campaign = prepare(rules_with({}));
  BlockPlayer player(*campaign, 1);
  Scores scores = player.play_alone(0);
  repeat(state, kBlock, [&](std::uint64_t /*first*/) {
    score_block(player.history(), campaign->shape().thresholds, scores);
  });
}

void roll_dice(benchmark::State& state) {
  QuadRows rows;
  repeat(state, kBlock, [&](std::uint64_t first) { roll_block({1, first}, 0, rows); });
}

void prepare_tables(benchmark::State& state, const Settings& settings) {
  const Rules rules = rules_with(settings);
  while (state.KeepRunning()) benchmark::DoNotOptimize(prepare(rules));
}

// As a sweep's points are, once the first has solved the battles.
void prepare_again(benchmark::State& state, const Settings& settings) {
  const Registry registry = built_in_registry();
  const Preparer preparer = registry.make_preparer();
  const Rules rules = rules_with(settings);
  preparer(rules);
  while (state.KeepRunning()) benchmark::DoNotOptimize(preparer(rules));
}

const Settings kSkills = {"player.1.skill=0.9", "player.2.skill=0.5", "player.3.skill=0.2",
                          "player.5.skill=-0.1", "player.6.skill=-0.7"};

BENCHMARK(plain_simulator);
BENCHMARK_CAPTURE(play_and_score, default, Settings{});
BENCHMARK_CAPTURE(play_and_score, compared, Settings{"break_point.rule=compared"});
BENCHMARK_CAPTURE(play_and_score, eight_players, Settings{"players=8"});
BENCHMARK_CAPTURE(play_and_score, sixteen_players, Settings{"players=16"});
BENCHMARK_CAPTURE(play_and_score, thirty_years, Settings{"years=30"});
BENCHMARK_CAPTURE(play_and_score, best_odds, Settings{"targeting=best_odds"});
BENCHMARK_CAPTURE(play_and_score, six_skills, kSkills);
BENCHMARK(score_only);
BENCHMARK(roll_dice);
BENCHMARK_CAPTURE(prepare_tables, default, Settings{})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(prepare_tables, six_skills, kSkills)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(prepare_again, default, Settings{})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(prepare_again, six_skills, kSkills)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wargauge
