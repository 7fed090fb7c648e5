#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

const std::string kLopsidedWar = R"(
grid = """
C b b b V r
t b b t r K
t b C . r r
"""
legend = { C = "blue city", t = "blue town", b = "blue land", K = "red city", V = "red town", r = "red land" })";

const std::string kLopsidedDesert = R"(
grid = """
a a a a b
a a a a b
"""
legend = { a = "faction 1", b = "faction 3" })";

const std::string kConqueredLeague =
    "players=3 map.file=" WARGAUGE_SOURCE "/tests/models/campaigns/total_war/one-conquered.toml ";

std::unique_ptr<const Campaign> taken_up(const std::string& name, const std::string& settings) {
  return prepare(load_rules(registry(), name, split(settings, ' ')));
}

}  // namespace

TEST_CASE("the opening position of a game on a map is a plain run") {
  const auto [name, opening] = GENERATE(table<std::string, std::string>(
      {{"warmaster", "player.1.start.troops=4000 player.2.start.talents=0 player.2.start.losing_run=0"},
       {"blood-in-the-sand", "player.1.start.bank=0 player.2.start.left=false"},
       {"total-war", "player.1.start.conqueror=none"}}));
  CHECK(play(*taken_up(name, "start.round=0 " + opening), 30) == play(*taken_up(name, ""), 30));
}

TEST_CASE("a game on a map goes by its rounds' true numbers and counts from where it is taken up") {
  const auto [name, played, title] =
      GENERATE(table<std::string, int, std::string>({{"warmaster", 39, "Winter of year 10"},
                                                     {"blood-in-the-sand", 25, "Week 26"},
                                                     {"total-war", 37, "Week 38"}}));
  const auto campaign = taken_up(name, "start.round=" + std::to_string(played));
  CHECK(campaign->shape().max_rounds == 1);
  CHECK(campaign->shape().rounds_played == played);
  const Story story = campaign->tell(1, 0);
  const auto last = std::ranges::find(story.frames, 1, &Story::Frame::round);
  REQUIRE(last != story.frames.end());
  CHECK(last->title.starts_with(title));
  const std::string too_many = "start.round=" + std::to_string(played + 1);
  check_says(refusal([&too_many, &system = name] { taken_up(system, too_many); }), {"nothing left to play"});
}

TEST_CASE("a Warmaster position has just what its map and its keys give") {
  const Scratch scratch;
  const std::string map = "map.file=" + scratch.write("map.toml", kLopsidedWar);
  const std::string text =
      taken_up("warmaster", map + " start.round=5 player.2.start.troops=3500")->narrate(1, 0);
  check_says(text, {"Blue has 5 settlements, 11 provinces and 7000 points",
                    "Red has 2 settlements, 6 provinces and 3500 points", "Red 1: 2000", "Red 2: 1500",
                    "Summer of year 2"});
  // No settlement can fall in one season without an assault.
  CHECK(Measured("warmaster", map + " start.round=39 siege.assault_allowed=false", 50)["blue_win_rate"] == 1);
  check_says(refusal([&] { taken_up("warmaster", map); }), {"too many", "start.round"});
  check_says(refusal([&] { taken_up("warmaster", map + " start.round=5 player.2.start.troops=4001"); }),
             {"player.2.start.troops", "4000 at most"});
  check_says(refusal([] { taken_up("warmaster", "player.1.start.talents=3 economy.carry_over=false"); }),
             {"economy.carry_over"});
  const std::string fallen =
      scratch.write("fallen.toml", "grid = 'Br'\nlegend = { B = 'blue city', r = 'red land' }");
  check_says(refusal([&] { taken_up("warmaster", "start.round=5 map.file=" + fallen); }),
             {"Red is conquered"});
}

TEST_CASE("the last week of Blood in the Sand from a position has its exact answer") {
  const Scratch scratch;
  const std::string map = "players=3 map.file=" + scratch.write("map.toml", kLopsidedDesert);
  // Seat 3 never comes, and a stand-in defends each of its two territories.
  const Measured week("blood-in-the-sand",
                      map + " start.round=25 player.3.attendance=0 policy.move=aggressive battle.draw_rate=0",
                      3000);
  CHECK(week["first_seat_win_rate"] == 1);
  check_near(week.estimate_of("first_seat_territories"), 8 + 0.85 * 0.5);
  check_says(taken_up("blood-in-the-sand", map + " start.round=25 player.3.start.bank=12")->narrate(1, 0),
             {"is out, and has 0 territories", "12 in the bank"});
  check_says(refusal([&] { taken_up("blood-in-the-sand", map); }), {"no land to Faction 2", "start.round"});
  const std::string over = scratch.write("over.toml", "grid = 'a.'\nlegend = { a = 'faction 1' }");
  check_says(refusal([&] { taken_up("blood-in-the-sand", "start.round=5 map.file=" + over); }),
             {"only one faction"});
}

TEST_CASE("a Total War position has its conquered factions and the members who have joined") {
  const Scratch scratch;
  const std::string league = kConqueredLeague +
                             "start.round=37 members.joins_per_week=0 members.quit_rate=0 members.file=" +
                             scratch.write("members.csv", "name,faction,joins\nAnn,1,\nBo,2,20\nCy,3,38\n");
  CHECK(Measured("total-war", league, 5)["active_members"] == 2);
  const Measured with_vassal("total-war", league + " player.1.start.conqueror=3", 5);
  CHECK(with_vassal["active_members"] == 3);
  CHECK(with_vassal["sign_ups"] == 1);
  CHECK(with_vassal["factions_left"] == 2);
  check_says(refusal([&] { taken_up("total-war", league + " player.2.start.conqueror=3"); }),
             {"still has land"});
  check_says(refusal([&] { taken_up("total-war", league + " player.1.start.conqueror=4"); }), {"not 4"});
}

TEST_CASE("a position on a map is written out and read back") {
  const auto [name, position] = GENERATE(table<std::string, std::string>(
      {{"warmaster",
        "start.round=3 player.1.start.troops=2500 player.2.start.left=true player.2.skill_doubt=0.5"},
       {"blood-in-the-sand",
        "start.round=3 player.1.start.bank=4 player.2.attendance=0.5 attendance.stand_in_skill=1"},
       {"total-war",
        kConqueredLeague + "start.round=3 player.1.start.conqueror=2 attendance.quit_rate=0.1"}}));
  const Rules rules = load_rules(registry(), name, split(position, ' '));
  const Scratch scratch;
  const Rules again = load_rules(registry(), scratch.write("position.toml", write_rules(rules)));
  CHECK(play(*prepare(again), 10) == play(*prepare(rules), 10));
  check_says(rules.schema->start_limits, {"map.file", "cannot be told"});
}

}  // namespace wargauge::test
