#include <fmt/format.h>

#include "models/campaigns/warmaster/system.hpp"
#include "sim/block_player.hpp"
#include "tests/models/campaigns/warmaster/position.hpp"

namespace wargauge::test::of_warmaster {

namespace {

Tally play_warmaster(const std::string& settings, int campaigns) {
  return play(*prepare(warmaster_rules(settings)), campaigns);
}

int own(const std::string& key) { return measure_index(prepare(warmaster_rules())->shape(), key); }

std::optional<Estimate> rate(const Tally& tally, int measure) {
  return estimate(tally.measure(measure), MeasureKind::rate);
}

}  // namespace

TEST_CASE("a war of one battle has the exact answer") {
  // Whoever moves first attacks a defender who has the terrain, and the loser is left with no army. Blue
  // holds the tie.
  const auto [settings, attacker_wins, blues_skill] =
      GENERATE(std::tuple("", 1 / 2.21, 0.0), std::tuple(" carry_over=false", 0.5, 0.0),
               std::tuple(" player.1.skill=0.7", 1 / 2.21, 0.7));
  const Scratch scratch;
  const std::string map =
      scratch.write("two.toml", "territory = [{name='a', borders='b'}, {name='b', borders='a'}]");
  const Tally tally = play_warmaster(
      "map.file=" + map +
          " attrition.forced=0 setup.towns=0 setup.provinces=1 income.city=0 "
          "attrition.unsupplied=0 battle.loss_sd=0 "
          "battle.loser=destroyed siege.militia=0 campaign.years=1 policy.strategy=rush policy.endgame=0" +
          settings,
      20'000);
  const auto with_skill = [skill = blues_skill](double chance) {
    return 1 / (1 + (1 - chance) / chance * std::exp(-skill));
  };
  const double blue_wins = 21.0 / 36 * with_skill(attacker_wins) + 15.0 / 36 * with_skill(1 - attacker_wins);
  check_near(rate(tally, own("blue_conquest_rate")), blue_wins);
  check_near(estimate(tally.of_seat(kBlue, seat::top_rate), MeasureKind::rate), blue_wins);
  check_near(rate(tally, own("first_placer_win_rate")), 0.5);
  for (const int certain :
       std::vector<int>{own("battles"), own("conquest_rate"), own("big_battle_decides_rate")})
    CHECK(rate(tally, certain)->value == 1);
  // The winner loses 700 and gets back 350; the loser loses 1200 in battle, and the other 800 after it.
  CHECK(estimate(tally.measure(own("points_lost")), MeasureKind::mean)->value == 2350);
  CHECK_THAT(rate(tally, own("capture_loss_share"))->value, WithinAbs(800.0 / 2350, 1e-12));
}

TEST_CASE("balanced beats random in at least 85% of wars from either seat") {
  const int side = GENERATE(kBlue, kRed);
  const Tally tally = play_warmaster(fmt::format("player.{}.strategy=random", 2 - side), 1000);
  CHECK(rate(tally, own(side == kBlue ? "blue_conquest_rate" : "red_conquest_rate"))->interval->low > 0.85);
  CHECK(estimate(tally.of_seat(side, seat::top_rate), MeasureKind::rate)->interval->low > 0.85);
}

TEST_CASE("swapping the sides swaps their chances", "[release]") {
  const Tally blue = play_warmaster("player.1.strategy=harass player.1.skill=0.3 " + kBoldPlayers, 3000);
  const Tally red = play_warmaster(
      "player.2.strategy=harass player.2.skill=0.3 initiative.odd_tie=red " + kBoldPlayers, 3000);
  const Estimate first = *rate(blue, own("blue_win_rate"));
  CHECK(first.interval->low > 0.55);
  CHECK_THAT(rate(red, own("red_win_rate"))->value, WithinAbs(first.value, 6 * first.interval->std_error));
}

TEST_CASE("Warmaster's shares add up") {
  const Tally tally = play_warmaster("campaign.years=4", 500);
  for (const auto& [first, last] : {std::pair(own("conquest_rate"), own("timeout_rate")),
                                    std::pair(own("siege_starved_rate"), own("siege_lifted_rate")),
                                    std::pair(own("battle_loss_share"), own("capture_loss_share"))}) {
    double sum = 0;
    for (int measure = first; measure <= last; ++measure) {
      CHECK(rate(tally, measure)->value > 0);
      sum += rate(tally, measure)->value;
    }
    CHECK_THAT(sum, WithinAbs(1, 1e-12));
  }
  CHECK(rate(tally, own("conquest_rate"))->value == rate(tally, core::any_elimination_rate)->value);
}

TEST_CASE("a grid is the same after half a turn") {
  const bool mirrored = GENERATE(false, true);
  Position watcher(mirrored ? "setup.placement=mirrored map.grid=7,9" : "map.grid=7,9");
  War war(watcher.world);
  for (std::uint64_t campaign = 0; campaign < 100; ++campaign) {
    begin_campaign(war, {1, campaign}, watcher);
    for (const auto& [land, count] :
         {std::pair(Land::wild, 4), std::pair(Land::silver, 4), std::pair(Land::gold, 2)})
      REQUIRE(std::ranges::count(war.provinces, land, &Province::land) == count);
    for (int square = 0; square < 63; ++square) {
      const Province& one = war.provinces[square];
      const Province& other = war.provinces[62 - square];
      REQUIRE(one.land == other.land);
      if (mirrored)
        REQUIRE((one.settlement == other.settlement && (one.owner == kBlue) == (other.owner == kRed)));
    }
  }
}

TEST_CASE("a Warmaster replay is the war that a run plays") {
  const auto campaign = prepare(warmaster_rules("campaign.years=4"));
  BlockPlayer player(*campaign, 5);
  const Scores& scores = player.play_alone(64);
  for (int lane = 0; lane < kBlock; ++lane) {
    const auto score = [&](int measure) { return scores.total(SumIndex::numerator(measure), lane); };
    const std::string ending = score(own("conquest_rate")) > 0
                                   ? fmt::format("by conquest, after {} seasons", score(core::rounds))
                                   : "when time runs out";
    check_says(campaign->narrate(5, 64 + lane),
               {fmt::format("{} wins {}", score(own("blue_win_rate")) > 0 ? "Blue" : "Red", ending)});
  }
}

TEST_CASE("the recorded Warmaster playthrough is current") {
  // To record it again, take what follows the turning points in: wargauge replay warmaster --campaign 2
  CHECK(prepare(warmaster_rules())->narrate(1, 2) ==
        read_source("tests/models/campaigns/warmaster/playthrough.txt"));
}

}  // namespace wargauge::test::of_warmaster
