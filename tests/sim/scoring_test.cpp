#include <numeric>
#include <random>

#include "sim/block_player.hpp"
#include "tests/reference/plain_measures.hpp"
#include "tests/support/toy_campaign.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

struct Case {
  int players;
  int most_rounds;
  int least_amount;
  int most_amount;
  Thresholds thresholds;
};

reference::Story random_story(const Case& size, std::mt19937& random) {
  const auto between = [&random](int low, int high) {
    return low + static_cast<int>(random() % (high - low + 1));
  };
  reference::Story story{size.players};
  const int rounds = between(0, 3) == 0 ? size.most_rounds : between(1, size.most_rounds);
  const int losing = between(0, 10);
  for (int i = 0; i < rounds * size.players; ++i) {
    story.standings.push_back({between(size.least_amount, size.most_amount),
                               between(0, 9) < losing ? Result::lost : static_cast<Result>(between(0, 3)),
                               between(size.least_amount, size.most_amount),
                               between(0, rounds * size.players) == 0});
  }
  story.cut_short = rounds == kMaxRounds;
  for (int player = 0; rounds % 3 == 0 && player < size.players; ++player) {
    if (between(0, 2) == 0) story.named_winners.push_back(player);
  }
  return story;
}

void retell(const reference::Story& story, double unit, CampaignLog& log) {
  for (int round = 0; log.may_go_on() && round < story.rounds(); ++round) {
    const std::span standings(&story.at(round, 0), story.players);
    std::vector<ExactStanding> exact;
    for (const auto& [condition, result, holdings, out] : standings)
      exact.push_back({1.0 * condition, result, unit * holdings, out});
    unit > 0 ? log.end_exact_round(exact) : log.end_round(standings);
  }
  for (const int winner : story.named_winners) log.name_winner(winner);
}

bool is_of_holdings(const SumIndex& index, int sum) {
  for (int player = 0; player < index.players; ++player) {
    if (sum == index.of_seat(player, seat::final_holdings)) return true;
  }
  return sum / 2 == core::final_gini;
}

}  // namespace

TEST_CASE("lane scoring equals the plain definitions on random histories", "[release]") {
  const Case size =
      GENERATE(Case{1, 3, 0, 2, {0, 1}}, Case{2, 1, 0, 1, {0, 2}}, Case{5, 9, 0, 4, {2, 3}},
               Case{7, 40, 0, kMaxAmount, {kMaxAmount, 2}},
               // At the edges of what 16 bits can sum: of holdings, and of conditions.
               Case{6, 4, 905, 910, {907, 2}}, Case{6, 4, 0, 911, {907, 1}}, Case{2, 5, 8185, 8192, {0, 2}},
               Case{kMaxPlayers, kMaxRounds, kMaxAmount - 3, kMaxAmount, {kMaxAmount - 1, 5}});
  const double unit = GENERATE(0.0, 1.0, 0.25);  // of the amounts, if they are given exactly
  const int count = size.players == kMaxPlayers ? 12 : kBlock;
  std::mt19937 random(size.players);
  std::vector<reference::Story> stories(count);
  for (reference::Story& story : stories) story = random_story(size, random);

  on_every_instruction_set([&] {
    std::size_t next = 0;
    const ToyCampaign campaign(
        size.players, [&](CampaignLog& log) { retell(stories[next++], unit, log); }, size.thresholds);
    BlockPlayer player(campaign, 1);
    const Scores& scores = player.play_alone(0, count);
    for (int lane = 0; lane < count; ++lane) {
      reference::Sums expected(campaign.shape().sums());
      reference::measure_story(stories[lane], size.thresholds, expected);
      reference::measure_wins(stories[lane], expected);
      std::vector<double> found(expected.values.size());
      for (int sum = 0; sum < std::ssize(found); ++sum)
        found[sum] = scores.total(sum, lane) / (is_of_holdings(expected.index, sum) && unit > 0 ? unit : 1);
      const int first_of_wins = expected.index.first_added();
      REQUIRE(std::vector(found.begin(), found.begin() + first_of_wins) ==
              std::vector(expected.values.begin(), expected.values.begin() + first_of_wins));
      for (int sum = first_of_wins; sum < std::ssize(found); ++sum)
        REQUIRE_THAT(found[sum], WithinAbs(expected.values[sum], size.players > 12 ? 1e-3 : 1e-12));
      REQUIRE_THAT(std::accumulate(&found[first_of_wins], &found[first_of_wins + size.players], 0.0),
                   WithinAbs(1, 1e-12));
      for (int seat = 0; seat < size.players; ++seat)
        REQUIRE(player.history().winners(lane)[seat] == (found[first_of_wins + seat] > 0));
    }
  });
}

}  // namespace wargauge::test
