#include "sim/execution.hpp"

#include <atomic>

#include "experiments/trial.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("a batch that is stopped carries on to the sums of one that was not") {
  const int threads = GENERATE(1, 3);
  const auto campaign = prepare(hott_rules());
  constexpr std::uint64_t kCampaigns = 500'000;  // more than three threads can have in hand at once
  std::atomic<bool> stop = false;
  std::uint64_t told = 0;
  Batch batch(*campaign, 1, {threads, [&stop] { return stop.load(); }}, Depth::verdict);
  const auto stop_at_once = [&](std::uint64_t more) {
    told += more;
    stop = true;
  };
  CHECK_THROWS_AS(batch.play_until(kCampaigns, stop_at_once), Stopped);
  CHECK(batch.tally().campaigns() == told);
  CHECK(told < kCampaigns);
  stop = false;
  batch.play_until(kCampaigns);
  CHECK(batch.tally() == play(*campaign, kCampaigns));
}

TEST_CASE("a trial tells its execution of progress, and stops while its battles are sampled") {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> told;
  const Execution execution(
      2, {}, [&told](std::uint64_t done, std::uint64_t expected) { told.emplace_back(done, expected); });
  Trial(registry(), with_control(hott_rules()), 1, execution).play({50'000});
  CHECK(std::ranges::is_sorted(told));
  CHECK(told.back() == std::pair<std::uint64_t, std::uint64_t>(100'000, 100'000));

  std::atomic<int> asked = 0;
  const Execution impatient(2, [&asked] { return ++asked > 5; });
  CHECK_THROWS_AS(Trial(registry(), {hott_rules("battle.model=field")}, 1, impatient), Stopped);
  CHECK(asked < 100);
}

TEST_CASE("a story that is told as text keeps its bytes, and parts at the margin") {
  const std::string text = "Round 1\n  Ann wins.\n\n  A1 B1\n\n\nRound 2\nBo wins.\n";
  const Story story = story_in_text(text);
  REQUIRE(story.frames.size() == 2);
  CHECK(story.frames[1].title == "Round 2");
  CHECK(story.text() == text);
}

}  // namespace wargauge::test
