#include "models/battle/draw_layout.hpp"

#include <cmath>
#include <map>
#include <random>

#include "tests/support/support.hpp"

namespace wargauge::test::of_draw_layout {

namespace {

using namespace battle;

constexpr int kPerRun = 1000;  // an outcome's number, divided by this, is its run

Runs random_runs(std::mt19937& random) {
  std::uniform_real_distribution<double> uniform;
  Runs runs;
  for (int run = 0; run < 3; ++run) {
    const int count = std::array{0, 1, 3, 150}[run == 2 ? 1 + random() % 3 : random() % 4];
    const double scale = std::pow(10.0, -4 * uniform(random) * uniform(random));
    for (int i = 0; i < count; ++i) {
      runs[run].push_back(
          {static_cast<std::int16_t>(run * kPerRun + i), scale * std::pow(10.0, -5 * uniform(random))});
    }
  }
  return runs;
}

// Adds up the share of all draws that gives each outcome.
std::map<int, double> chances_in(const DrawLayout& layout) {
  std::map<int, double> chances;
  const auto add = [&chances](const std::vector<Slice>& slices, double share) {
    for (const Slice& slice : slices) {
      chances[slice.below] += share / static_cast<double>(slices.size()) * slice.split / 0x1p32;
      chances[slice.above] += share / static_cast<double>(slices.size()) * (1 - slice.split / 0x1p32);
    }
  };
  add(layout.slices, 1);
  double start = 0;
  for (int run = 0; run < 3; ++run) {
    const double end = static_cast<double>(layout.remainder.run_ends[run]) / 0x1p32;
    double unsettled = end - start;
    for (const auto& [outcome, chance] : chances) {
      unsettled -= outcome != kUnsettled && outcome / kPerRun == run ? chance : 0;
    }
    add(layout.remainder.slices[run], unsettled);
    start = end;
  }
  return chances;
}

int outcome_of(const DrawLayout& layout, int bits, std::uint32_t draw) {
  const Slice& slice = layout.slices[draw >> (32 - bits)];
  const int outcome = (draw << bits) < slice.split ? slice.below : slice.above;
  return outcome == kUnsettled ? layout.remainder.settle(draw) : outcome;
}

}  // namespace

TEST_CASE("a layout gives every outcome its chance and keeps the runs in order") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int bits = 2 + trial % 7;
    const Runs runs = random_runs(random);
    const DrawLayout layout = lay_out_draws(runs, bits);
    std::map<int, double> chances = chances_in(layout);
    double total = 0;
    for (const auto& run : runs) {
      for (const Choice& choice : run) total += choice.weight;
    }
    for (const auto& run : runs) {
      for (const Choice& choice : run) {
        REQUIRE_THAT(chances[choice.outcome], WithinAbs(choice.weight / total, 1e-9));
      }
    }
    const auto& ends = layout.remainder.run_ends;
    for (const std::uint64_t any :
         {std::uint64_t{random()}, ends[0] - 1, ends[0], ends[1] - 1, ends[1], ends[2] - 1, ends[2]}) {
      const auto draw = static_cast<std::uint32_t>(any);
      REQUIRE(outcome_of(layout, bits, draw) / kPerRun ==
              (draw >= ends[0] ? 1 : 0) + (draw >= ends[1] ? 1 : 0));
    }
  }
}

TEST_CASE("a rough remainder gives each outcome its exact share, to within one part") {
  std::mt19937 random(2);
  DrawPlanner planner;
  for (int trial = 0; trial < 50; ++trial) {
    const int bits = 4 + trial % 3;
    const Runs runs = random_runs(random);
    const DrawLayout exact = lay_out_draws(runs, bits);
    RoughRemainder rough;
    const DrawLayout layout = planner.lay_out(runs, bits, &rough);
    REQUIRE(layout.remainder.run_ends == exact.remainder.run_ends);
    REQUIRE(chances_in({layout.slices})[kUnsettled] == chances_in({exact.slices})[kUnsettled]);
    std::size_t place = 0;
    for (std::size_t run = 0; run < runs.size(); ++run) {
      std::map<int, double> shares = chances_in({exact.remainder.slices[run]});
      int start = 0;
      for (const Choice& choice : runs[run]) {
        const int end = rough.ends[place++];
        REQUIRE_THAT(end - start, WithinAbs(shares[choice.outcome] * RoughRemainder::kParts, 1.001));
        start = end;
      }
    }
  }
}

TEST_CASE("the remainder shares a short stretch of draws fairly") {
  // The attacker's run is 100,000 draws: too short for a slice.
  const double unit = 1e4 / 0x1p32;
  const Runs runs = {{{{0, unit}, {1, 2 * unit}, {2, 7 * unit}}, {}, {{3, 1 - 10 * unit}}}};
  const DrawLayout layout = lay_out_draws(runs, 7);
  std::array<int, 4> counts{};
  for (std::uint32_t draw = 0; draw < 100'001; ++draw) ++counts[outcome_of(layout, 7, draw)];
  CHECK_THAT(counts[0], WithinAbs(10'000, 10));
  CHECK_THAT(counts[1], WithinAbs(20'000, 10));
  CHECK(counts[3] == 1);

  RoughRemainder rough;
  const Remainder remainder = DrawPlanner().lay_out(runs, 7, &rough).remainder;
  std::array<int, 4> rough_counts{};
  for (std::uint32_t draw = 0; draw < 100'001; ++draw) ++rough_counts[rough.settle(remainder, draw)];
  CHECK_THAT(rough_counts[0], WithinAbs(10'000, 10));
  CHECK_THAT(rough_counts[1], WithinAbs(20'000, 10));
  CHECK(rough_counts[3] == 1);
}

}  // namespace wargauge::test::of_draw_layout
