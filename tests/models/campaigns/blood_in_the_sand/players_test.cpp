#include "tests/models/campaigns/blood_in_the_sand/position.hpp"

namespace wargauge::sand {

namespace {

// Seat 0's one army stands in C3, with its own land to the north and south. B3 is seat 3's and empty; D3 is
// seat 2's, with an army in it. Nobody else is near.
struct Crossroads : Position {
  explicit Crossroads(const std::string& settings = "")
      : Position("armies.per_faction=1 interception.enabled=false policy.target=nobody" +
                 (settings.empty() ? "" : " " + settings)) {
    put(0, 1, "C3");
    put(2, 1, "D3");
    for (const char* name : {"C2", "C3", "C4"}) war.give(at(name), 0);
    war.give(at("B3"), 3);
    war.give(at("D3"), 2);
  }
};

}  // namespace

TEST_CASE("an opportunist takes sure land until it has gone too long without a battle") {
  const auto [setting, week, last_battle, destination] =
      GENERATE(table<std::string, int, int, std::string>({{"", 5, 4, "B3"},
                                                          {"", 5, 3, "D3"},
                                                          {"player.1.patience=1", 5, 4, "D3"},
                                                          {"player.1.patience=3", 5, 3, "B3"},
                                                          {"", 19, 3, "D3"},
                                                          {"", 20, 3, "B3"},  // the first of the last six
                                                          {"player.1.closing_weeks=0", 25, 3, "D3"},
                                                          {"player.1.attack=never", 5, 3, "B3"}}));
  Crossroads position(setting);
  position.war.round = week;
  position.war.factions[0].last_battle = last_battle;
  CAPTURE(setting, week, last_battle);
  CHECK(position.chosen_destination() == Position::at(destination));
}

TEST_CASE("a battle ends the wait of both sides") {
  Crossroads position;
  position.war.round = 7;
  position.fix(Result::lost);
  move(position.war, position.army(0), Position::at("D3"));
  CHECK(position.war.factions[0].last_battle == 7);
  CHECK(position.war.factions[2].last_battle == 7);
  CHECK(position.war.factions[3].last_battle == 0);
}

TEST_CASE("an opportunist with no battle in reach takes the land that is nearer to one") {
  Crossroads position("policy.patience=0");
  position.war.give(Position::at("C2"), 1);
  position.put(1, 1, "A4");
  position.put(2, 1, "E5");
  position.put(3, 1, "A5");
  position.war.give(Position::at("D3"), 0);
  CHECK(position.chosen_destination() == Position::at("B3"));
  position.put(1, 1, "C1");
  CHECK(position.chosen_destination() == Position::at("C2"));
}

TEST_CASE("an opportunist fights for a site only if its worth makes up for the odds") {
  // The site is worth 1.5 or 2.5 territories at even odds, and 1.5 at 79% against an army worth 13.8.
  const auto [setting, wear, destination] = GENERATE(
      table<std::string, int, std::string>({{"player.1.site_worth=0.5", 0, "B3"},
                                            {"player.1.site_worth=1.5", 0, "D3"},
                                            {"player.1.site_worth=0.5", 4, "D3"},
                                            {"player.1.skill=1", 0, "D3"},
                                            {"player.1.site_worth=1.5 policy.closing_weeks=26", 0, "B3"}}));
  Crossroads position(setting);
  position.war.territories[Position::at("D3")].site = Site::farmland;
  for (const Slot slot : {kHeavy, kSecondHeavy}) position.army(2).pool.set_wear(slot, wear);
  CAPTURE(setting, wear);
  CHECK(position.chosen_destination() == Position::at(destination));
}

TEST_CASE("an opportunist keeps clear of an interceptor who has come") {
  Crossroads position("interception.enabled=true policy.site_worth=0.5");
  position.put(2, 1, "E3");
  position.war.territories[Position::at("D3")].site = Site::farmland;
  CHECK(position.chosen_destination() == Position::at("B3"));
  position.war.watchful &= ~bit_of(2);
  CHECK(position.chosen_destination() == Position::at("D3"));
}

TEST_CASE("a player picks on the leader or on the weakest") {
  const std::string policy = GENERATE("opportunist", "expand");
  const auto [target, destination] =
      GENERATE(table<std::string, std::string>({{"leader", "D3"}, {"weakest", "B3"}}));
  Crossroads position("policy.move=" + policy + " player.1.target=" + target);
  position.put(2, 1, "E1");
  position.war.give(Position::at("E3"), 2);
  position.war.give(Position::at("D4"), 1);  // so seat 2 has 5, and the other rivals 4
  CHECK(position.chosen_destination() == Position::at(destination));
}

TEST_CASE("a careful player attacks only when favoured") {
  const auto [ratio, wear, attacks] =
      GENERATE(table<std::string, int, bool>({{"1", 0, true}, {"1.1", 1, false}, {"1.1", 2, true}}));
  Crossroads position("policy.patience=0 player.1.attack=if_favoured player.1.favoured_at=" + ratio);
  position.army(2).pool.set_wear(kHeavy, wear);  // 25 is 1.06 times 23.6, and 1.13 times 22.2
  CHECK(position.chosen_destination() == Position::at(attacks ? "D3" : "B3"));
}

TEST_CASE("a player who spares underdogs lets them take land only from a larger third faction") {
  Position position("player.3.intercept=spare_underdogs");
  const auto intercepts = [&position](int owner) {
    position.war.give(Position::at("C1"), owner);
    return will_intercept(position.war, position.army(2), position.army(0), Position::at("C1"));
  };
  CHECK_FALSE(intercepts(1));
  CHECK(intercepts(2));
  position.war.give(Position::at("B2"), 0);
  CHECK(intercepts(1));
}

TEST_CASE("a beaten defender withdraws to its own land that borders the most to take") {
  Crossroads position("player.3.withdraw=forward");
  for (const char* name : {"D2", "D4"}) position.war.give(Position::at(name), 2);
  position.fix(Result::won);
  move(position.war, position.army(0), Position::at("D3"));
  CHECK(position.army(2).territory == Position::at("D4"));
}

TEST_CASE("one player may refuse to concede when attacked") {
  const bool concedes = GENERATE(false, true);
  Crossroads position(std::string("player.3.throw_below=1.1 player.3.throw_in_defence=") +
                      (concedes ? "true" : "false"));
  position.fix(Result::lost);
  move(position.war, position.army(0), Position::at("D3"));
  CHECK(position.fought.at(0).enemy.concedes == concedes);
  CHECK(position.owner("D3") == (concedes ? 0 : 2));
}

}  // namespace wargauge::sand
