#include <fmt/format.h>

#include <cmath>
#include <random>

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

// Groups for `campaigns` campaigns of one case each, with no events yet.
struct Sample {
  explicit Sample(std::uint64_t count, double cases_each = 1) : campaigns(count) {
    for (std::uint64_t group = 0; group < kGroups; ++group) {
      const std::uint64_t members = (count + kGroups - 1 - group) / kGroups;
      cases[group] = cases_each * static_cast<double>(members);
    }
  }
  Ratio ratio() const { return {events, cases, campaigns}; }

  GroupSums events{};
  GroupSums cases{};
  std::uint64_t campaigns;
};

bool covers(const std::optional<Estimate>& found, double exact) {
  return found->interval->low <= exact && exact <= found->interval->high;
}

// Two players and two seasons. Attackers win with chance `p`, and every loser's morale falls by 5.
std::unique_ptr<const Campaign> small_case(const Scratch& scratch, double p) {
  std::string table =
      "attacker_break,defender_break,weight,winner,attacker_destroyed,defender_destroyed,attacker_general,"
      "defender_general,stronghold\n";
  for (const char* breaks : {"12,12", "12,7", "7,12", "7,7"}) {
    table += fmt::format("{0},{1},attacker,0,12,safe,destroyed,held\n{0},{2},defender,12,0,safe,safe,held\n",
                         breaks, p, 1 - p);
  }
  return prepare(
      hott_rules("players=2 years=1 provinces.start=2 measure.brittle=7 battle.model=table battle.table=" +
                 scratch.write("table.csv", table)));
}

}  // namespace

TEST_CASE("campaigns that all agree leave room for one that would not") {
  Sample sample(100, 2);
  std::fill_n(sample.events.begin(), 100, 1);
  // If 3.7 in 100 lay at either limit, a sample of 100 would miss them all one time in 40.
  const Interval half = *estimate(sample.ratio(), MeasureKind::rate)->interval;
  CHECK_THAT(half.low, WithinAbs(0.5 * (1 - 0.037), 1e-12));
  CHECK_THAT(half.high, WithinAbs(0.5 * (1 + 0.037), 1e-12));

  const Interval unsigned_yet = *estimate(Sample(100).ratio(), MeasureKind::mean)->interval;
  CHECK_THAT(unsigned_yet.low, WithinAbs(-0.037, 1e-12));

  Ratio fixed = sample.ratio();
  fixed.possible = {0.5, 0.5};
  CHECK(estimate(fixed, MeasureKind::mean)->half_width() == 0);
}

TEST_CASE("the mean of a rare jackpot is covered, and never below 0") {
  const double chance = GENERATE(0.002, 0.02, 0.05, 0.2);
  const std::uint64_t campaigns = GENERATE(100, 1000);
  std::mt19937 luck(1);
  std::exponential_distribution<double> prize(1.0 / 300);
  int covered = 0;
  for (int run = 0; run < 400; ++run) {
    Sample sample(campaigns);
    for (std::uint64_t i = 0; i < campaigns; ++i)
      sample.events[i % kGroups] += std::bernoulli_distribution(chance)(luck) ? prize(luck) : 0;
    Ratio ratio = sample.ratio();
    ratio.possible = {0, HUGE_VAL, 900};
    const std::optional<Estimate> found = estimate(ratio, MeasureKind::mean);
    REQUIRE(found->interval->low >= 0);
    covered += covers(found, 300 * chance) ? 1 : 0;
  }
  CAPTURE(chance, campaigns);
  CHECK(covered >= 0.93 * 400);
}

TEST_CASE("the interval of a plain mean is Student's") {
  Sample sample(4);
  sample.events = {2, 4, 4, 10};
  const Estimate found = *estimate(sample.ratio(), MeasureKind::mean);
  CHECK(found.value == 5);
  CHECK_THAT(found.interval->std_error, WithinAbs(std::sqrt(12.0 / 4), 1e-12));
  CHECK_THAT(found.interval->high, WithinAbs(5 + 3.182446 * std::sqrt(3.0), 1e-5));
}

TEST_CASE("an event never seen or always seen has exact bounds") {
  Sample sample(1000, 36);
  const double bound = 1 - std::pow(0.025, 1.0 / 1000);
  CHECK(estimate(sample.ratio(), MeasureKind::rate)->interval->low == 0);
  CHECK_THAT(estimate(sample.ratio(), MeasureKind::rate)->interval->high, WithinAbs(bound, 1e-12));
  sample.events = sample.cases;
  CHECK_THAT(estimate(sample.ratio(), MeasureKind::rate)->interval->low, WithinAbs(1 - bound, 1e-12));
  CHECK(estimate(sample.ratio(), MeasureKind::rate)->interval->high == 1);
  CHECK_THAT(estimate(Sample(1000).ratio(), MeasureKind::count)->interval->high,
             WithinAbs(-std::log(0.025) / 1000, 1e-12));
  CHECK_THAT(estimate(Sample(kMaxCampaigns).ratio(), MeasureKind::rate)->interval->high,
             WithinAbs(3.6889e-12, 1e-15));
}

TEST_CASE("a rare rate takes in the Clopper-Pearson interval") {
  Sample sample(1024);
  for (int group = 0; group < 5; ++group) sample.events[group] = 1;
  CHECK_THAT(estimate(sample.ratio(), MeasureKind::rate)->interval->high, WithinAbs(0.011358, 2e-5));
}

TEST_CASE("no cases give no estimate and one campaign gives no interval") {
  CHECK_FALSE(estimate(Sample(10, 0).ratio(), MeasureKind::rate));
  CHECK_FALSE(estimate(Sample(1).ratio(), MeasureKind::rate)->interval);
  Sample one_case(1000, 0);
  one_case.cases[7] = 1;
  CHECK_FALSE(estimate(one_case.ratio(), MeasureKind::mean)->interval);
}

TEST_CASE("intervals cover an exact answer 93 to 97 times in 100", "[release]") {
  const std::uint64_t campaigns = GENERATE(1000, 20'000);
  constexpr double kP = 0.7;
  const Scratch scratch;
  const auto campaign = small_case(scratch, kP);
  // The first loser is either side next season. Someone is landless if one player takes a province twice.
  const std::vector<std::pair<int, double>> answers = {{core::attacker_win_rate, kP},
                                                       {core::repeat_loss_rate, 0.5},
                                                       {core::any_elimination_rate, kP * kP / 2},
                                                       {core::comeback_rate, kP / 2},
                                                       {core::final_gini, kP * kP / 4 + kP * (1 - kP) / 2}};
  std::vector<int> covered(answers.size());
  for (int seed = 1; seed <= 1000; ++seed) {
    const Tally tally = play(*campaign, campaigns, seed);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const auto [measure, exact] = answers[i];
      covered[i] +=
          covers(estimate(tally.measure(measure), campaign->shape().measures[measure].kind), exact) ? 1 : 0;
    }
  }
  for (const int count : covered) CHECK_THAT(count, WithinAbs(950, 20));
}

TEST_CASE("intervals cover a rare event at least 93 times in 100", "[release]") {
  const double expected = GENERATE(0.5, 2, 4, 10, 30, 90);
  const Scratch scratch;
  const auto campaign = small_case(scratch, std::sqrt(2 * expected / 1000));
  int covered = 0;
  for (int seed = 1; seed <= 1000; ++seed) {
    covered +=
        covers(estimate(play(*campaign, 1000, seed).measure(core::any_elimination_rate), MeasureKind::rate),
               expected / 1000)
            ? 1
            : 0;
  }
  INFO(expected);
  CHECK(covered >= 930);
}

TEST_CASE("intervals cover a rare event that comes in clumps", "[release]") {
  const double clumps = GENERATE(0.5, 1, 3, 6, 12, 30, 120);
  const double mean_size = GENERATE(1.5, 4);
  constexpr int kCampaigns = 25'600;
  std::mt19937 random(1);
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Sample sample(kCampaigns, 36);
    for (int left = std::poisson_distribution(clumps)(random); left > 0; --left) {
      sample.events[random() % kGroups] += 1 + std::geometric_distribution(1 / mean_size)(random);
    }
    covered +=
        covers(estimate(sample.ratio(), MeasureKind::rate), clumps * mean_size / (36 * kCampaigns)) ? 1 : 0;
  }
  INFO(clumps << " clumps of " << mean_size);
  CHECK(covered >= 1860);
}

TEST_CASE("shared luck makes differences exact or tight") {
  const Tally harsh = play(*prepare(hott_rules()), 100'000);
  const Tally gentle = play(*prepare(hott_rules("morale.loss_scale=0.5")), 100'000);
  const Ratio one = harsh.measure(core::repeat_loss_rate);
  const Ratio other = gentle.measure(core::repeat_loss_rate);
  const Estimate with_itself = *contrast({{1, one}, {-1, one}});
  CHECK(with_itself.value == 0);
  CHECK(with_itself.interval->std_error == 0);
  const double independent =
      std::hypot(contrast({{1, one}})->interval->std_error, contrast({{1, other}})->interval->std_error);
  CHECK(contrast({{1, other}, {-1, one}})->interval->std_error < independent / 2);
}

}  // namespace wargauge::test
