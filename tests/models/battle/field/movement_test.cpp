// What PIPs buy: moves, and elements that come on to the board.
#include "models/battle/field/commander/commander.hpp"
#include "models/battle/field/rules.hpp"
#include "tests/models/battle/field/position.hpp"

namespace wargauge::field {
namespace {

int points_out(const Position& position, Side side) {
  const battle::Losses losses = standing_of(position.battle).losses[side];
  return losses.destroyed + losses.lost;
}

TEST_CASE("a move costs a PIP, and more for aerials, magicians and those beyond the general's reach") {
  struct Case {
    const char* type;
    int paces;
    Ground between;
    int cost;
  };
  for (const Case& row : std::vector<Case>{{"spears", 1200, 0, 1},
                                           {"spears", 1300, 0, 2},
                                           {"spears", 600, kWoods, 1},
                                           {"spears", 700, kWoods, 2},
                                           {"spears", 700, kHill, 2},
                                           {"spears", 700, kRough, 1},
                                           {"spears", 1300, kWoods, 2},
                                           {"flyers", 100, 0, 2},
                                           {"magician", 100, 0, 2},
                                           {"flyers", 1300, 0, 3}}) {
    INFO(row.type << " at " << row.paces << " beyond " << +row.between);
    Position position;
    position.lay(row.between, 14, 22);
    CHECK(move_cost(position.battle, position.attacker(row.type, 14, 22 - row.paces / 100)) == row.cost);
  }
}

TEST_CASE("a group moves for one price, and every move costs more once the general is gone") {
  Position position;
  const Element& far = position.attacker("spears", 14, 9);
  const Element& near = position.attacker("spears", 14, 10);
  const Element& magician = position.attacker("magician", 14, 11);
  CHECK(move_cost(position.battle, std::array{&far, &near}) == 1);
  CHECK(move_cost(position.battle, std::array{&far, &near, &magician}) == 2);
  position.battle.remove(position.general(kAttacker), State::destroyed);
  CHECK(move_cost(position.battle, near) == 2);
  CHECK(move_cost(position.battle, far) == 2);
}

TEST_CASE("one PIP brings a whole line forward at the pace of its slowest") {
  Position position;
  position.defender("spears", 7, 5);
  const std::array line = {&position.attacker("riders", 8, 20), &position.attacker("knights", 9, 20),
                           &position.attacker("riders", 10, 20)};
  position.begin(kAttacker, 1);
  command(position.battle);
  CHECK(position.battle.pips == 0);
  for (const Element* element : line) CHECK(row_of(element->square) == 17);
}

TEST_CASE("a move goes as far as the going allows") {
  struct Case {
    const char* type;
    std::array<int, 4> paces;  // in good going, in bad, along a road, and along a road through woods
  };
  for (const Case& row : std::vector<Case>{{"riders", {500, 200, 500, 400}},
                                           {"knights", {300, 200, 400, 400}},
                                           {"beasts", {400, 400, 400, 400}},
                                           {"blades", {200, 200, 400, 400}},
                                           {"artillery", {200, 0, 300, 300}},
                                           {"airboat", {500, 500, 500, 500}},
                                           {"flyers", {1200, 1200, 1200, 1200}}}) {
    const auto reach = [&row](Ground going) {
      Position position;
      position.lay(going, 7, 0, kRows);
      return position.reach(position.attacker(row.type, 7, 20));
    };
    INFO(row.type);
    CHECK(std::array{reach(0), reach(kWoods), reach(kRoad), reach(kRoad | kWoods)} == row.paces);
    CHECK(std::array{reach(kHill), reach(kRough), reach(kMarsh), reach(kRiver)} ==
          std::array{row.paces[0], row.paces[1], row.paces[1], row.paces[1]});
  }
}

TEST_CASE("bad going anywhere along a move slows all of it, and a lake stops it") {
  for (const auto& [ground, row, paces] :
       {std::tuple{kRough, 20, 200}, {kRough, 19, 200}, {kRough, 16, 300}, {kWater, 18, 100}}) {
    Position position;
    position.lay(ground, 7, row);
    CHECK(position.reach(position.attacker("riders", 7, 20)) == paces);
  }
}

TEST_CASE("aerials cross an enemy line, and riders do not") {
  Position position;
  for (int file = 0; file < kFiles; ++file) position.defender("hordes", file, 18);
  CHECK(can_reach(position.battle, position.attacker("flyers", 6, 20), square_at(6, 16)));
  CHECK(!can_reach(position.battle, position.attacker("riders", 7, 20), square_at(7, 16)));
}

TEST_CASE("an element moves once in a bound, and never out of contact") {
  Position position;
  Element& riders = position.attacker("riders", 7, 20);
  make_move(position.battle, riders, square_at(7, 18), kSouth, 1);
  CHECK(position.battle.pips == 5);
  CHECK(!may_move(position.battle, riders));
  position.begin(kAttacker);
  CHECK(may_move(position.battle, riders));
  position.defender("spears", 7, 17);
  CHECK(!may_move(position.battle, riders));
}

TEST_CASE("an element comes on for its price in PIPs, and then no longer counts as lost") {
  struct Case {
    const char* type;
    State state;
    int points_out;
    int pips;  // 0 if it never comes
  };
  for (const Case& row : std::vector<Case>{{"hordes", State::destroyed, 1, 1},
                                           {"god", State::waiting, 0, 6},
                                           {"dragon", State::waiting, 0, 6},
                                           {"hero", State::ensorcelled, 4, 6},
                                           {"magician", State::ensorcelled, 4, 6},
                                           {"god", State::left, 4, 0},
                                           {"dragon", State::left, 4, 0},
                                           {"hero", State::destroyed, 4, 0},
                                           {"spears", State::left, 2, 0}}) {
    for (int pips = 1; pips <= 6; ++pips) {
      INFO(row.type << " with " << pips << " PIPs");
      Position position;
      Element& element = position.off_board(kAttacker, row.type);
      position.battle.remove(element, row.state);
      CHECK(points_out(position, kAttacker) == row.points_out);
      CHECK(arrival_cost(position.battle, element).value_or(0) == row.pips);
      position.begin(kAttacker, pips);
      command(position.battle);
      const bool comes = row.pips > 0 && pips >= row.pips;
      CHECK(element.is_fielded() == comes);
      CHECK(points_out(position, kAttacker) == (comes ? 0 : row.points_out));
      if (comes) CHECK(row_of(element.square) >= (element.is(Special::god) ? kRows / 2 : kRows - 1));
    }
  }
}

TEST_CASE("a god leaves when its own side rolls 1") {
  Position position;
  const Element& god = position.attacker("god", 7, 15);
  const Element& dragon = position.attacker("dragon", 8, 15);
  const Element& awaited = position.off_board(kAttacker, "god");
  position.begin(kDefender, 1);
  position.begin(kAttacker, 2);
  CHECK(god.is_fielded());
  position.begin(kAttacker, 1);
  CHECK((god.state == State::left && dragon.is_fielded() && awaited.state == State::waiting));
  CHECK(standing_of(position.battle).losses[kAttacker].lost == 4);
}

TEST_CASE("lurkers appear in bad going for 1 PIP, then 2, then 3") {
  Position position;
  const Element& victim = position.defender("spears", 7, 10);
  Element& lurkers = position.off_board(kAttacker, "lurkers");
  const Square square = square_at(7, 11);
  CHECK(!can_ambush(position.battle, lurkers, square, victim));
  position.lay(kWoods, 7, 10, 2);
  CHECK(can_ambush(position.battle, lurkers, square, victim));
  for (const int cost : {1, 2, 3}) {
    position.begin(kAttacker);
    bring_on(position.battle, lurkers, square, kSouth);
    CHECK(position.battle.pips == 6 - cost);
    CHECK(points_out(position, kAttacker) == 0);
    position.fight(3, 4);
    CHECK(lurkers.state == State::left);
    CHECK(points_out(position, kAttacker) == 1);
  }
  CHECK(!arrival_cost(position.battle, lurkers));

  Element& dead = position.off_board(kAttacker, "lurkers");
  position.battle.remove(dead, State::destroyed);
  CHECK(!arrival_cost(position.battle, dead));
}

}  // namespace
}  // namespace wargauge::field
