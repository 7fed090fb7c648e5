#include "tests/models/campaigns/total_war/position.hpp"

namespace wargauge::total_war {

namespace {

void settle_as(Position& position, const Attack& attack, Result result, bool has_scenario = false) {
  settle(position.league, {.attack = attack,
                           .stake = stake_of(position.league.rules, attack, attack.size, has_scenario),
                           .result = result});
}

Strings targets(const Position& position, Type type, int attacker, int defender, bool is_challenge = false) {
  Strings names;
  for_each_bit(targets_of(position.league, {type, is_challenge, attacker, defender}, 0),
               [&](int target) { names.push_back(position.world.map[target].name); });
  return names;
}

}  // namespace

TEST_CASE("the grid is nine homelands with only the corners' capitals sheltered") {
  const Position position;
  Strings capitals;
  for (const Homeland& homeland : position.world.homelands.all) {
    CHECK(homeland.territories.size() == 4);
    capitals.push_back(position.world.map[homeland.capital].name);
  }
  CHECK(capitals == Strings{"A1", "C1", "F1", "A3", "C3", "F3", "A6", "C6", "F6"});
  const World uneven(rules_of("players=7"));
  std::size_t squares = 0;
  for (const Homeland& homeland : uneven.homelands.all) {
    squares += homeland.territories.size();
    for (const int one : homeland.territories)
      CHECK(std::ranges::any_of(homeland.territories,
                                [&](int other) { return uneven.map.distance(one, other) == 1; }));
  }
  CHECK(squares == 36);
}

TEST_CASE("a winning defender takes the rest from a Battle's origin as the designer's example says") {
  const auto [result, has_scenario, origin, target] =
      GENERATE(table<Result, bool, Shares, Shares>({{Result::lost, false, {{0, 93}, {1, 7}}, {{1, 100}}},
                                                    {Result::lost, true, {{0, 88}, {1, 12}}, {{1, 100}}},
                                                    {Result::won, false, {{0, 100}}, {{0, 13}, {1, 87}}},
                                                    {Result::even, true, {{0, 100}}, {{0, 3}, {1, 97}}}}));
  Position position;
  position.set("C2", {{0, 3}, {1, 97}});
  settle_as(position, Position::attack(Type::battle, 0, 1, "B2", "C2", 50), result, has_scenario);
  CHECK(position.shares("B2") == origin);
  CHECK(position.shares("C2") == target);
}

TEST_CASE("stakes are as the worked example says") {
  const auto stake = [](Type type, int size, int smaller, bool has_scenario,
                        const std::string& settings = "") {
    return stake_of(read_config(rules_of(settings)), {.type = type, .size = size}, smaller, has_scenario);
  };
  for (const auto& [size, wanted] : {std::pair(25, 5), {35, 7}, {36, 8}, {50, 10}})
    CHECK(stake(Type::battle, size, size, false) == wanted);
  for (const auto& [size, wanted] : {std::pair(0, 0), {15, 2}, {35, 4}, {50, 5}}) {
    CHECK(stake(Type::raid, size, size, false) == wanted);
    CHECK(stake(Type::raid, size, size, true) == wanted + 5);
  }
  CHECK(stake(Type::battle, 50, 49, false) == 10);
  CHECK(stake(Type::battle, 36, 35, false) == 8);
  CHECK(stake(Type::battle, 36, 34, false) == 7);
  CHECK(stake(Type::raid, 50, 50, true, "raid.bonus_twice=true") == 15);
  CHECK(stake(Type::raid, 35, 35, false, "stake.rounding=down") == 3);
  CHECK(stake(Type::raid, 34, 34, false, "stake.rounding=nearest") == 3);
}

TEST_CASE("a Raid risks and wins only what lies in its target") {
  const bool risky = GENERATE(false, true);
  Position position(risky ? "raid.defender_overflow=true" : "");
  position.set("E5", {{8, 4}, {7, 96}});
  const Attack raid = Position::attack(Type::raid, 0, 8, "B2", "E5", 50);
  settle_as(position, raid, Result::lost, true);
  CHECK(position.league.live.total(0) == (risky ? 390 : 400));
  settle_as(position, raid, Result::won, true);
  CHECK(position.shares("E5") == Shares{{0, 4}, {7, 96}});
}

TEST_CASE("a tied game goes to whoever destroyed more") {
  const auto [setting, defender_loss, result] =
      GENERATE(table<std::string, double, Result>({{"", 0.6, Result::won},
                                                   {"", 0.2, Result::lost},
                                                   {"", 0.401, Result::even},
                                                   {"game.tiebreak=none", 0.6, Result::even}}));
  Position position(setting);
  position.enrol({0, 1});
  position.fix(Result::even, 0.4, defender_loss);
  DiceStream dice({1});
  play_game(position.league, Position::attack(Type::battle, 0, 1, "B2", "C2", 50), 0, 1, dice);
  CHECK(position.games.at(0).result == result);
  CHECK(position.league.members[0].losing_run == (result == Result::lost ? 1 : 0));
}

TEST_CASE("a Battle needs a Hold next door or inside on the published map") {
  Position position;
  CHECK(targets(position, Type::battle, 0, 1) == Strings{"C1", "C2"});
  position.set("E5", {{0, 24}, {8, 76}});
  CHECK(targets(position, Type::battle, 0, 8).empty());
  position.league.take({Cause::game, 8, 0, Position::at("E5"), 1});
  CHECK(targets(position, Type::battle, 0, 8).empty());
  position.league.publish();
  CHECK(targets(position, Type::battle, 0, 8) == Strings{"E5", "F5", "E6"});

  position.world.config.same_territory = SameTerritory::challenge_only;
  CHECK(targets(position, Type::battle, 0, 8) == Strings{"F5", "E6"});
  CHECK(targets(position, Type::battle, 0, 8, true) == Strings{"E5", "F5", "E6"});
  position.world.config.same_territory = SameTerritory::raid_only;
  CHECK(targets(position, Type::battle, 0, 8, true) == Strings{"F5", "E6"});
}

TEST_CASE("a capital is safe from Raids while its faction has a scrap of other land") {
  const bool needs_hold = GENERATE(false, true);
  Position position(needs_hold ? "raid.other_territory_share=25" : "");
  for (const char* name : {"E5", "F5"}) position.set(name, {{7, 100}});
  position.set("E6", {{7, 99}, {8, 1}});
  position.set("F6", {{6, 10}, {8, 90}});
  CHECK(targets(position, Type::raid, 0, 8) == (needs_hold ? Strings{"E6", "F6"} : Strings{"E6"}));
  position.set("E6", {{7, 100}});
  CHECK(targets(position, Type::raid, 0, 8) == Strings{"F6"});
}

TEST_CASE("a capital's shield covers its occupiers unless it is read as the owner's alone") {
  const auto [setting, is_open] = GENERATE(table<std::string, bool>(
      {{"", false}, {"raid.capital_shields=owner", true}, {"raid.capital_protected=false", true}}));
  Position position(setting);
  const auto can_raid = [&position](int attacker) {
    return targets(position, Type::raid, attacker, 6).back() == "F6";
  };
  position.set("F6", {{6, 10}, {8, 90}});
  CHECK(can_raid(0) == is_open);
  CHECK(can_raid(8) == is_open);  // even for the faction whose capital it is
  CHECK(targets(position, Type::battle, 8, 6) == Strings{"F6"});

  SECTION("until its faction has no other land") {
    for (const char* name : {"E5", "F5", "E6"}) position.set(name, {{7, 100}});
    CHECK(can_raid(0));
  }
  SECTION("until it falls") {
    position.league.take({Cause::game, 8, 7, Position::at("F6"), 90});
    conquer_fallen(position.league);
    CHECK(can_raid(0));
  }
}

TEST_CASE("an empty faction decays as the worked example says") {
  Position position;
  position.enrol({1, 2, 3, 4, 5, 6, 7, 8});
  for (const char* name : {"C1", "D1", "C2"}) position.set(name, {{0, 100}});
  position.set("B2", {{0, 60}, {1, 25}, {2, 15}});
  position.set("E1", {{1, 80}, {0, 20}});
  position.set("D2", {{2, 100}});
  position.set("B1", {{0, 100}});
  decay(position.league);
  CHECK(position.shares("B2") == Shares{{0, 55}, {1, 30}, {2, 15}});
  CHECK(position.shares("D1") == Shares{{0, 95}, {2, 5}});
  CHECK(position.shares("C1") == Shares{{0, 100}});  // ringed, when the week's decay was worked out
  CHECK(position.shares("A1") == Shares{{0, 100}});
}

TEST_CASE("decay spares a capital and needs a border unless the rules say otherwise") {
  const auto [setting, frontier, ringed] =
      GENERATE(table<std::string, int, int>({{"", 100, 90},
                                             {"decay.capitals=true", 95, 90},
                                             {"decay.capitals=true decay.needs_border=false", 95, 85}}));
  Position position(setting);
  position.enrol({5});
  position.set("A1", {{0, 90}, {5, 10}});
  decay(position.league);
  CHECK(position.league.live.share(1, Position::at("C1")) == frontier);
  CHECK(position.league.live.share(0, Position::at("A1")) == ringed);
}

TEST_CASE("a faction decays after four weeks without a game") {
  Position position("casual.enabled=false");
  position.enrol({0, 1, 2, 3, 4, 5, 6, 7, 8});
  for (int week = 0; week < 3; ++week) play_round(position.league);
  CHECK(position.deeds[Deed::lay_idle] == 0);
  position.enrol({4});  // a newcomer has not been idle
  play_round(position.league);
  CHECK(position.deeds[Deed::lay_idle] == 8);
}

TEST_CASE("the largest owner of a fallen capital inherits as the worked example says") {
  const auto [setting, heir] =
      GENERATE(table<std::string, int>({{"", 2}, {"elimination.credit=last_blow", 1}}));
  Position position(setting);
  position.enrol({0, 0, 2});
  position.set("A1", {{0, 6}, {1, 40}, {2, 54}});
  settle_as(position, Position::attack(Type::battle, 1, 0, "A1", "A1", 35), Result::won);
  CHECK(position.shares("A1") == Shares{{1, 46}, {2, 54}});
  CHECK(position.league.factions[0].out);
  CHECK(position.shares("B2") == Shares{{heir, 100}});
  CHECK(position.league.published().share(heir, Position::at("B2")) == 100);
  position.enrol({0});
  CHECK(position.league.factions[heir].members == (heir == 2 ? 4 : 3));
  CHECK(position.league.members.back().army == 0);
}

TEST_CASE("under a weekly check a capital can be won back in time") {
  Position position("elimination.check=weekly");
  position.set("A1", {{0, 5}, {1, 95}});
  settle_as(position, Position::attack(Type::battle, 1, 0, "A1", "A1", 25), Result::won);
  const bool recovers = GENERATE(false, true);
  if (recovers) settle_as(position, Position::attack(Type::battle, 0, 1, "B1", "A1", 25), Result::won);
  CHECK_FALSE(position.league.factions[0].out);
  conquer_fallen(position.league);
  CHECK(position.league.factions[0].out == !recovers);
}

TEST_CASE("an untouched capital takes as many wins as the worked example says") {
  const auto [size, has_scenario, wanted] =
      GENERATE(table<int, bool, int>({{25, false, 20}, {50, true, 7}, {35, false, 15}, {500, false, 1}}));
  Position position;
  int wins = 0;
  for (; !position.league.factions[1].out; ++wins)
    settle_as(position, Position::attack(Type::battle, 0, 1, "B1", "C1", size), Result::won, has_scenario);
  CHECK(wins == wanted);
}

}  // namespace wargauge::total_war
