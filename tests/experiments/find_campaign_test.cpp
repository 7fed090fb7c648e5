#include "experiments/find_campaign.hpp"

#include "sim/block_player.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("a long search finds the first block with the event, on any threads") {
  const auto campaign = prepare(hott_rules("players=2 years=8 carry_over=false measure.spiral=16"));
  BlockPlayer player(*campaign, 1);
  std::uint64_t first = 0;
  for (int lane = kBlock; lane == kBlock; first += lane) {
    const Scores& scores = player.play_alone(first);
    lane = 0;
    while (lane < kBlock && scores.total(SumIndex::numerator(core::spiral_rate), lane) == 0) ++lane;
  }
  REQUIRE(first > kShortestSearch);
  for (const int threads : {1, 2, 7}) {
    std::uint64_t told = 0;
    const auto found = search_campaigns(
        *campaign, 1, core::spiral_rate, kLongestSearch,
        {threads, {}, [&told](std::uint64_t searched, std::uint64_t /*most*/) { told = searched; }});
    CHECK(found->number == first);
    CHECK(found->searched == first - first % kBlock + kBlock);
    CHECK(told >= kShortestSearch);
  }
}

TEST_CASE("a long search shows its progress, and Ctrl-C stops it", "[release]") {
  const Scratch scratch;
  const Ending ending = shell(scratch, R"sh(
    script -qfec "echo \$\$ >pid; exec '$W' replay total-war --find cut_short_rate" log >/dev/null &
    until grep -qs '%.*left' log || ! kill -0 $!; do sleep 0.05; done; kill -INT $(cat pid); wait $!)sh");
  CHECK(ending.status == 130);
  check_says(scratch.read("log"), {"[......", "interrupted"});
}

}  // namespace wargauge::test
