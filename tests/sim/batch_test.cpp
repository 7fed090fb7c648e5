#include <algorithm>
#include <array>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include "analysis/rounds.hpp"
#include "sim/block_player.hpp"
#include "tests/support/toy_campaign.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

// Three gamblers with 5 coins each. Each round one of them, at random, takes a coin from another.
void gamblers_ruin(CampaignLog& log) {
  std::array<int, 3> coins = {5, 5, 5};
  while (std::ranges::min(coins) > 0 && log.may_go_on()) {
    DiceStream& dice = log.dice(0);
    const int pair = boost::random::uniform_int_distribution(0, 5)(dice);
    const int winner = pair / 2;
    const int loser = (winner + 1 + pair % 2) % 3;
    std::array<Standing, 3> standings;
    for (int player = 0; player < 3; ++player) standings[player].condition = coins[player];
    ++coins[winner];
    --coins[loser];
    standings[winner].result = Result::won;
    standings[loser].result = Result::lost;
    for (int player = 0; player < 3; ++player) standings[player].holdings = coins[player];
    standings[loser].out = coins[loser] == 0;
    log.battle(winner < loser ? Result::won : Result::lost);
    log.observe(ToyCampaign::kOwnMeasure, boost::random::uniform_01<double>()(dice) / 3);
    log.end_round(standings);
  }
}

}  // namespace

TEST_CASE("campaigns of different lengths give the exact answers of gambler's ruin") {
  const ToyCampaign campaign(3, gamblers_ruin);
  Batch batch(campaign, {1, 2});
  batch.play_until(10'000);
  const auto found = [&batch](int measure) {
    return estimate(batch.tally().measure(measure), MeasureKind::mean);
  };
  check_near(found(core::rounds), 3.0 * 5 * 5 * 5 / 15);
  check_near(found(core::idle_rate), 1.0 / 3);
  check_near(found(core::elimination_rate), 1.0 / 3);
  check_near(found(core::attacker_win_rate), 0.5);
  check_near(found(ToyCampaign::kOwnMeasure), 1.0 / 6);

  const std::vector<RoundSummary> rounds = summarise_rounds(batch.profile(), 3, false);
  CHECK(rounds[0].holdings.percentiles == std::array{4, 4, 5, 6, 6});
  CHECK(rounds[0].condition.percentiles == std::array{5, 5, 5, 5, 5});
  CHECK(rounds[3].never_out.mean == 1);
  CHECK(rounds[4].campaigns == 10'000);
  CHECK(rounds[5].campaigns < 10'000);
  // To be ruined in round 5, a player must lose all five.
  const double ruined = std::pow(1.0 / 3, 5);
  CHECK_THAT(rounds[4].never_out.mean, WithinAbs(1 - ruined, 4.5 * *rounds[4].never_out.std_error));
  CHECK_THAT(*rounds[4].never_out.std_error,
             WithinAbs(std::sqrt(3 * ruined * (1 - 3 * ruined) / 10'000) / 3, 1e-4));
  CHECK_THAT(rounds.back().never_out.mean, WithinAbs(2.0 / 3, 1e-12));
}

TEST_CASE("real sums and round profiles are the same on any number of threads") {
  const ToyCampaign campaign(3, gamblers_ruin);
  Batch alone(campaign, {5, 1});
  alone.play_until(3001);
  for (const int threads : {2, 7}) {
    Batch shared(campaign, {5, threads});
    shared.play_until(3001);
    CHECK(shared.tally() == alone.tally());
    CHECK(shared.profile() == alone.profile());
  }
}

TEST_CASE("exactly the campaigns asked for are played") {
  const std::uint64_t campaigns = GENERATE(1, 63, 64, 65, 255, 256, 257, 1000);
  std::uint64_t played = 0;
  const ToyCampaign campaign(1, [&played](CampaignLog& log) {
    ++played;
    log.end_round(std::array<Standing, 1>());
  });
  const Tally tally = play(campaign, campaigns);
  CHECK(played == campaigns);
  for (std::uint64_t group = 0; group < kGroups; ++group) {
    const std::uint64_t members = (campaigns + kGroups - 1 - group) / kGroups;
    REQUIRE(tally.measure(core::rounds).denominator[group] == members);
  }
}

TEST_CASE("playing in stages gives what playing at once does") {
  const auto campaign = prepare(hott_rules());
  Batch staged(*campaign, {1, 2});
  for (const int stop : {4096, 70'144, 100'001}) staged.play_until(stop);
  Batch at_once(*campaign, {1, 1});
  at_once.play_until(100'001);
  CHECK(staged.tally() == at_once.tally());
  CHECK(staged.profile() == at_once.profile());
  CHECK(staged.profile().rounds().back().campaigns == kProfiledCampaigns);
}

TEST_CASE("an endless campaign is cut short and its huge sums stay exact", "[release]") {
  const ToyCampaign campaign(2, [](CampaignLog& log) {
    const Standing always{kMaxAmount, Result::lost, kMaxAmount};
    while (log.may_go_on()) log.end_round(std::array{always, always});
  });
  // Each group's sum of condition passes 2^32, in one piece of work.
  Tally tally(campaign.shape().sums());
  BlockPlayer(campaign, 1).play_range(0, 67 * kGroups, tally, nullptr);
  CHECK(estimate(tally.measure(core::condition_after_loss), MeasureKind::mean)->value == kMaxAmount);
  CHECK(estimate(tally.measure(core::rounds), MeasureKind::mean)->value == kMaxRounds);
  CHECK(estimate(tally.measure(core::cut_short_rate), MeasureKind::rate)->value == 1);
}

TEST_CASE("an amount that a history cannot hold is an error") {
  const Standing bad = GENERATE(Standing{-1}, Standing{0, Result::won, kMaxAmount + 1});
  const ToyCampaign campaign(1, [bad](CampaignLog& log) { log.end_round(std::array{bad}); });
  CHECK_THROWS_AS(play(campaign, 1000, 1, 2), std::out_of_range);
}

TEST_CASE("a round past the limit is an error") {
  const ToyCampaign campaign(1, [](CampaignLog& log) {
    for (int round = 0; round <= kMaxRounds; ++round) log.end_round(std::array<Standing, 1>());
  });
  CHECK_THROWS_AS(play(campaign, 1), std::out_of_range);
}

TEST_CASE("each purpose's dice carry on through a round whatever else is rolled") {
  std::vector<std::uint32_t> rolls;
  const ToyCampaign campaign(1, [&rolls](CampaignLog& log) {
    for (const int purpose : {3, 8, 3}) rolls.push_back(log.dice(purpose)());
    log.end_round(std::array<Standing, 1>());
    rolls.push_back(log.dice(3)());
  });
  play(campaign, 1, 5);
  DiceStream threes({5, 0, 0, 3});
  CHECK(rolls == std::vector{threes(), DiceStream({5, 0, 0, 8})(), threes(), DiceStream({5, 0, 1, 3})()});
}

TEST_CASE("a progress callback can stop play") {
  const auto campaign = prepare(hott_rules());
  Batch batch(*campaign, {1, 2});
  CHECK_THROWS_AS(
      batch.play_until(kMaxCampaigns, [](std::uint64_t /*more*/) { throw std::domain_error("stop"); }),
      std::domain_error);
  CHECK(batch.tally().campaigns() < 10'000'000);
}

}  // namespace wargauge::test
