#include "tests/models/campaigns/blood_in_the_sand/position.hpp"

namespace wargauge::sand {

namespace {

bool move_to(Position& position, Army& army, std::string_view name) {
  return move(position.war, army, Position::at(name));
}

// Seat 0's two armies are cornered in A1, between two of seat 1's, and one of those attacks.
void corner(Position& position) {
  position.put(0, 1, "A1");
  position.put(0, 2, "A1");
  position.put(1, 2, "A2");
  position.fix(Result::won);
  move_to(position, position.put(1, 1, "B1"), "A1");
}

}  // namespace

TEST_CASE("each faction starts with a corner and an army on both its neighbours") {
  Position position;
  for (const auto& [faction, corner, one, other] :
       {std::tuple(0, "A1", "B1", "A2"), std::tuple(1, "E5", "E4", "D5"), std::tuple(2, "E1", "D1", "E2"),
        std::tuple(3, "A5", "A4", "B5")}) {
    CHECK(position.owner(corner) == faction);
    CHECK(position.army(faction, 1).territory == Position::at(one));
    CHECK(position.army(faction, 2).territory == Position::at(other));
    CHECK(position.war.factions[faction].territories == 3);
  }
}

TEST_CASE("an unopposed move captures") {
  Position position;
  CHECK_FALSE(move_to(position, position.army(0), "B2"));
  CHECK(position.owner("B2") == 0);
  CHECK(position.owner("B1") == 0);
}

TEST_CASE("an attacker advances only if it wins and the defender then falls back on its own land") {
  const Result result = GENERATE(Result::won, Result::even, Result::lost);
  Position position;
  position.fix(result);
  Army& attacker = position.put(0, 1, "C1");
  CHECK(move_to(position, attacker, "D1"));
  const bool won = result == Result::won;
  CHECK(attacker.territory == Position::at(won ? "D1" : "C1"));
  CHECK(position.owner("D1") == (won ? 0 : 2));
  CHECK(position.army(2).territory == Position::at(won ? "E1" : "D1"));
  CHECK(position.war.factions[0].bank == (won ? 4 : 2));
  CHECK(position.war.factions[2].bank == (result == Result::lost ? 4 : 2));
  CHECK(position.fought.at(0).enemy.at_home);
  CHECK_FALSE(position.fought.at(0).mover.at_home);
}

TEST_CASE("cornered armies slip out together the way that their attacker came") {
  Position position;
  position.war.give(Position::at("B1"), 1);
  position.army(0, 1).pool.set_wear(kHeavy, 1);
  corner(position);
  CHECK(position.fought.at(0).enemy.army == &position.army(0, 2));  // the stronger
  CHECK(position.army(0, 1).territory == Position::at("B1"));
  CHECK(position.army(0, 2).territory == Position::at("B1"));
  CHECK(position.owner("B1") == 1);
  CHECK(position.army(0, 1).pool[kHeavy].wear == 1);
}

TEST_CASE("armies with no way out are destroyed or regroup") {
  const bool regroups = GENERATE(false, true);
  Position position(std::string("retreat.into_attacker_origin=false retreat.trapped=") +
                    (regroups ? "regroup" : "destroyed"));
  position.war.give(Position::at("B1"), 1);
  position.war.give(Position::at("C3"), 0);
  position.war.give(Position::at("D4"), 0);
  corner(position);
  eliminate(position.war);
  CHECK(position.army(0, 2).territory == (regroups ? Position::at("C3") : kNowhere));
  CHECK(position.war.factions[0].out == !regroups);
  CHECK(position.owner("C3") == 0);
  CHECK(position.war.consistent());
}

TEST_CASE("an interceptor stays where it is and stops the mover only by not losing") {
  const Result result = GENERATE(Result::won, Result::even, Result::lost);
  Position position;
  position.fix(result);
  CHECK(move_to(position, position.army(0), "C1"));
  CHECK(position.fought.at(0).is_interception);
  CHECK(position.army(2).territory == Position::at("D1"));
  CHECK(position.army(0).territory == Position::at(result == Result::won ? "C1" : "B1"));
  CHECK(position.owner("C1") == (result == Result::won ? 0 : kNobody));
}

TEST_CASE("the strongest willing neighbour intercepts and may be let advance") {
  Position position("policy.intercept=always interception.winner_advances=true");
  position.army(2).pool.set_wear(kHeavy, 1);
  Army& stronger = position.put(1, 1, "C2");
  position.fix(Result::lost);
  move_to(position, position.army(0), "C1");
  CHECK(stronger.territory == Position::at("C1"));
  CHECK(position.owner("C1") == 1);
}

TEST_CASE("a move is not intercepted at home or by the absent or the outmatched") {
  Position position("policy.intercept=if_favoured");
  SECTION("at home") { position.war.give(Position::at("C1"), 0); }
  SECTION("absent") { position.war.watchful &= ~bit_of(2); }
  SECTION("outmatched") { position.army(2).pool.set_wear(kSmallUnit, 1); }
  SECTION("out of range") { position.put(2, 1, "D2"); }
  CHECK_FALSE(move_to(position, position.army(0), "C1"));
}

TEST_CASE("a thrown battle costs nothing but the result and clears all wear") {
  Position position("player.3.throw_below=0.95 policy.intercept=if_favoured");
  position.army(2).pool.set_wear(kHeavy, 1);

  CHECK(move_to(position, position.army(0), "C1"));
  CHECK(position.battles->clashes.empty());

  CHECK(position.war.condition(0) == 100);
  CHECK(position.war.condition(2) == 100);
  CHECK(position.war.factions[2].bank == 2);
  CHECK(position.owner("C1") == 0);
}

TEST_CASE("each policy moves toward what it wants") {
  SECTION("expand goes for a neutral site before nearer land") {
    Position position("policy.move=expand");
    position.war.territories[Position::at("A3")].site = Site::farmland;
    position.war.neutral_sites = 1;
    position.put(0, 2, "A1");
    position.put(0, 1, "C3");
    CHECK(position.chosen_destination() == Position::at("B3"));
  }
  SECTION("aggressive attacks the weaker enemy") {
    Position position("policy.move=aggressive");
    position.put(0, 1, "D2");
    position.army(2, 2).pool.set_wear(kHeavy, 1);
    CHECK(position.chosen_destination() == Position::at("E2"));
  }
  SECTION("turtle waits, and takes back its own") {
    Position position("policy.move=turtle");
    CHECK(position.chosen_destination() == kNowhere);
    position.war.give(Position::at("A1"), 1);
    CHECK(position.chosen_destination() == Position::at("A1"));
  }
}

}  // namespace wargauge::sand
