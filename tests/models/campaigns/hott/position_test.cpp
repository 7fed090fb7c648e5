// A HOTT campaign under way.
#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "models/campaigns/hott/play.hpp"
#include "tests/models/campaigns/hott/small_cases.hpp"

namespace wargauge::test {

TEST_CASE("HOTT's opening position is a plain run") {
  const std::string rules =
      GENERATE("players=6", "players=5 pairing=rotation targeting=richest attendance.rate=0.8",
               "players=4 battle.model=field battle.samples=1 provinces.terrain=arable,forest");
  std::string position = rules + " start.round=0";
  for (int seat = 1; seat <= hott_rules(rules).players(); ++seat)
    position += fmt::format(
        " player.{0}.start.morale=12 player.{0}.start.provinces=4 player.{0}.start.left=false", seat);
  const auto plain = prepare(hott_rules(rules));
  const auto taken_up = prepare(hott_rules(position));
  CHECK(play(*taken_up, 2000) == play(*plain, 2000));
  CHECK(taken_up->narrate(1, 7) == plain->narrate(1, 7));
}

TEST_CASE("a HOTT campaign that is taken up from its own standings goes on as it would have") {
  const std::string rules = GENERATE("seasons_per_year=3 years=2",
                                     "targeting=best_odds provinces.start=1 formulas.winter=provinces*2-1",
                                     "attendance.rate=0.7 attendance.absent=forfeit player.1.skill_doubt=1",
                                     "battle.model=field battle.samples=1 player.2.skill=1");
  const int played = GENERATE(1, 2, 3);
  INFO(rules << ", after " << played);
  const int lane = 5 * played;
  const HottBlock whole(rules);
  std::string position = fmt::format("{} start.round={}", rules, played);
  for (int seat = 0; seat < 6; ++seat)
    position += fmt::format(" player.{0}.start.morale={1} player.{0}.start.provinces={2}", seat + 1,
                            whole.history.at(played, seat).condition[lane],
                            whole.history.at(played - 1, seat).holdings[lane]);
  const HottBlock rest(position);
  REQUIRE(rest.history.rounds[lane] == 6 - played);
  for (int round = played; round < 6; ++round) {
    for (int seat = 0; seat < 6; ++seat) {
      CHECK(rest.history.condition(round - played, seat, lane) == whole.history.condition(round, seat, lane));
      CHECK(rest.history.holdings(round - played, seat, lane) == whole.history.holdings(round, seat, lane));
    }
  }
}

TEST_CASE("the last two seasons of HOTT give their exact chances") {
  const Scratch scratch;
  const auto campaign =
      prepare(hott_rules(with_flat_odds(scratch) +
                         "players=2 start.round=4 player.1.start.provinces=3 player.2.start.provinces=5"));
  const Tally tally = play(*campaign, 100'000);
  // Each season, either takes a province with a chance of 0.2. One makes them level.
  check_near(estimate(tally.of_seat(0, seat::win_rate), MeasureKind::rate), 0.2 * 0.2 + 2 * 0.2 * 0.6 / 2);
  CHECK(campaign->shape().max_rounds == 2);
  CHECK(campaign->shape().rounds_played == 4);
}

TEST_CASE("HOTT's ghost holds the provinces that are left over") {
  const auto story = [](const std::string& settings) {
    return prepare(hott_rules("players=3 start.round=3 player.2.start.morale=5 " + settings))->narrate(1, 0);
  };
  check_says(story("player.1.start.provinces=1"),
             {"The standings after 3 seasons", "Player 2   4 provinces, morale 5",
              "The Ghost  7 provinces, morale 12", "Year 2, season 2", "Year 2, winter"});
  check_says(story("player.1.start.provinces=20"), {"The Ghost  0 provinces, morale 12"});
  CHECK(story("").find("Year 2, season 1") == std::string::npos);
}

TEST_CASE("the largest HOTT realms still rest in winter") {
  const std::string winter = GENERATE("winter.per_province=24", "formulas.winter=provinces");
  std::string settings =
      winter + " players=15 provinces.start=100 seasons_per_year=1 player.1.start.provinces=1000";
  if (GENERATE(false, true)) {
    settings += " player.1.start.provinces=0";
    for (int seat = 2; seat <= 15; ++seat) settings += fmt::format(" player.{}.start.provinces=0", seat);
  }
  const std::string story = prepare(hott_rules(settings))->narrate(1, 0);
  const std::size_t ghost = story.find("The Ghost", story.find("Year 1, winter"));
  const std::size_t first = story.find("Player 1 ", story.find("Year 1, winter"));
  const bool ghost_is_rich = settings.ends_with("=0");
  CHECK(story.substr(story.find("->", ghost_is_rich ? ghost : first), 5) == "-> 12");
}

TEST_CASE("provinces that differ are shared out by HOTT's standings") {
  const std::string settings =
      "players=2 battle.model=field battle.samples=1 provinces.start=2 player.1.terrain=forest "
      "player.2.terrain=fens player.2.start.provinces=1 player.1.start.provinces=4";
  const hott::Config config = hott::read_config(
      hott_rules(settings + GENERATE("", " provinces.revolt=true house.built_up_area=true")));
  const hott::FieldSetup setup(config, *hott::BattleCache({}).facts(config));
  hott::Provinces provinces(config, setup);
  provinces.deal_out();
  constexpr int kForest = 1, kFens = 2;
  CHECK(provinces.held_of_kind(0, 0, kForest) == 3);
  CHECK(provinces.held(0, 0, {kFens, setup.towns_revolt ? 1 : 0}) == 1);
  CHECK(provinces.held_in_all(1, 0) == 1);
  CHECK(play(*prepare(hott_rules(settings)), 200).campaigns() == 200);
}

TEST_CASE("a HOTT position that cannot be is refused") {
  const auto refused = [](const std::string& settings) { return refusal([&] { hott_rules(settings); }); };
  check_says(refused("start.round=6"), {"6 seasons", "nothing left to play"});
  const Rules lifted = hott_rules("player.2.start.morale=3 morale.min=6");
  CHECK(play(*prepare(lifted), 100) ==
        play(*prepare(hott_rules("player.2.start.morale=6 morale.min=6")), 100));
  check_says(lifted.schema->notes(lifted).at(0), {"morale from 3 to 6"});
  check_says(refused("player.2.start.morale=13"), {"morale.max (12)", "player.2.start.morale (13)"});
}

TEST_CASE("a HOTT position is written out as it was read") {
  const Scratch scratch;
  const Rules rules = load_rules(registry(), scratch.write("in.toml", R"(extends = "hott"
players = 2
start.round = 3
[[player]]
start.morale = 3
start.provinces = 0
attendance = 0.5
[[player]]
start.left = true
skill_doubt = 0.5
)"));
  const Rules again = load_rules(registry(), scratch.write("out.toml", write_rules(rules)));
  CHECK(again.value("player.1.start.morale") == Value(3));
  CHECK(again.value("player.2.start.morale") == Value(kNone));
  CHECK(write_rules(again) == write_rules(rules));
  CHECK(play(*prepare(again), 500) == play(*prepare(rules), 500));
}

}  // namespace wargauge::test
