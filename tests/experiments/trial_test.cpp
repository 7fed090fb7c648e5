#include "experiments/trial.hpp"

#include "experiments/find_campaign.hpp"
#include "sim/block_player.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("a precision run stops at the first checkpoint that is precise enough") {
  const std::vector<Rules> variants = {hott_rules("years=1"), *control_of(hott_rules("years=1"))};
  Trial trial(registry(), variants, {1, 2});
  std::uint64_t last_done = 0;
  trial.play({0, 0.004}, [&last_done](std::uint64_t done, std::uint64_t /*expected*/) { last_done = done; });
  CHECK(last_done == 2 * trial.campaigns());
  CHECK(widest_rate(trial.variants()).half_width <= 0.004);

  std::uint64_t earlier = 0;
  while (next_checkpoint(earlier) < trial.campaigns()) earlier = next_checkpoint(earlier);
  CHECK(next_checkpoint(earlier) == trial.campaigns());
  Trial shorter(registry(), variants, {1, 1});
  shorter.play({earlier});
  CHECK(widest_rate(shorter.variants()).half_width > 0.004);
  shorter.play({trial.campaigns()});
  CHECK(shorter.variants()[1].batch.tally() == trial.variants()[1].batch.tally());
}

TEST_CASE("a trial that plays on from any number of campaigns ends as if it had not stopped") {
  const std::vector<Rules> variants = with_control(hott_rules("years=1"));
  Trial straight(registry(), variants, {1, 1});
  straight.play({1000});
  Trial broken(registry(), variants, {1, 1});
  for (const std::uint64_t stop : {100, 256, 700, 1000, 1000}) broken.play({stop});
  for (std::size_t i = 0; i < variants.size(); ++i) {
    CHECK(broken.variants()[i].batch.tally() == straight.variants()[i].batch.tally());
    CHECK((broken.variants()[i].batch.profile() == straight.variants()[i].batch.profile()));
  }
}

TEST_CASE("checkpoints are whole groups up to the limit") {
  for (std::uint64_t stop = 0; stop < kMaxCampaigns; stop = next_checkpoint(stop)) {
    REQUIRE(next_checkpoint(stop) % kGroups == 0);
    REQUIRE(next_checkpoint(stop) <= kMaxCampaigns);
  }
}

TEST_CASE("the control is fair coins") {
  const Tally tally = play(*prepare(*control_of(hott_rules())), 500'000);
  check_near(estimate(tally.measure(core::repeat_loss_rate), MeasureKind::rate), 0.5);
  check_near(estimate(tally.measure(core::spiral_rate), MeasureKind::rate), 0.125);
  check_near(estimate(tally.measure(core::condition_after_loss), MeasureKind::mean), 12);
}

TEST_CASE("rules cannot take the control's name") {
  const Rules rules = hott_rules("name=control");
  check_says(refusal([&] {
               Trial(registry(), {rules, *control_of(rules)}, {});
             }),
             {"both be called \"control\""});
}

TEST_CASE("a telling campaign has the most of its measure") {
  const auto campaign = prepare(hott_rules());
  const TellingCampaign found = *find_campaign(*campaign, 4, core::spiral_rate);
  BlockPlayer player(*campaign, 4);
  std::vector<double> spirals;
  for (std::uint64_t first = 0; first < found.searched; first += kBlock) {
    const Scores& scores = player.play_alone(first);
    for (int lane = 0; lane < kBlock; ++lane) {
      spirals.push_back(scores.total(SumIndex::numerator(core::spiral_rate), lane));
    }
  }
  CHECK(std::ranges::max_element(spirals) - spirals.begin() == found.number);
  CHECK(found.numerator == spirals[found.number]);
  CHECK_FALSE(find_campaign(*campaign, 4, core::draw_rate));
}

}  // namespace wargauge::test
