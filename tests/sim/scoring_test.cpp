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
  return story;
}

}  // namespace

TEST_CASE("lane scoring equals the plain definitions on random histories", "[release]") {
  const Case size = GENERATE(Case{1, 3, 0, 2, {0, 1}}, Case{2, 1, 0, 1, {0, 2}}, Case{5, 9, 0, 4, {2, 3}},
                             Case{7, 40, 0, kMaxAmount, {kMaxAmount, 2}},
                             Case{kMaxPlayers, kMaxRounds, kMaxAmount - 3, kMaxAmount, {kMaxAmount - 1, 5}});
  const int count = size.players == kMaxPlayers ? 12 : kBlock;
  std::mt19937 random(size.players);
  std::vector<reference::Story> stories(count);
  for (reference::Story& story : stories) story = random_story(size, random);

  on_every_instruction_set([&] {
    std::size_t next = 0;
    const auto retell = [&](CampaignLog& log) {
      const reference::Story& story = stories[next++];
      for (int round = 0; log.may_go_on() && round < story.rounds(); ++round) {
        log.end_round({&story.at(round, 0), static_cast<std::size_t>(story.players)});
      }
    };
    const ToyCampaign campaign(size.players, retell, size.thresholds);
    BlockPlayer player(campaign, 1);
    const Scores& scores = player.play_alone(0, count);
    for (int lane = 0; lane < count; ++lane) {
      reference::Sums expected(campaign.shape().sums());
      reference::measure_story(stories[lane], size.thresholds, expected);
      std::vector<double> found(expected.values.size());
      for (int sum = 0; sum < std::ssize(found); ++sum) found[sum] = scores.total(sum, lane);
      REQUIRE(found == expected.values);
    }
  });
}

}  // namespace wargauge::test
