// Blunders that the commander must not make, each beside the like move that is sound.
#include "models/battle/field/commander/commander.hpp"

#include "tests/models/battle/field/position.hpp"

namespace wargauge::field {
namespace {

void give_orders(Position& position, int pips) {
  position.begin(kAttacker, pips);
  command(position.battle);
}

// The defender's army, with its general as it stands.
std::vector<Element*> deploy_defenders(Position& position,
                                       const std::vector<std::pair<int, std::string>>& list) {
  std::vector<Element*> army;
  for (const auto& [count, type] : list) {
    for (int i = 0; i < count; ++i) army.push_back(&position.off_board(kDefender, type));
  }
  DiceStream dice = dice_for({}, Purpose::terrain);
  deploy(position.battle, kDefender, dice);
  return army;
}

TEST_CASE("a town is garrisoned only against a revolt, or when the line has no room") {
  struct Case {
    bool has_town, may_revolt;
    int hordes;
    const char* garrison;
  };
  for (const Case& row : std::vector<Case>{{true, false, 0, ""},
                                           {true, false, 4, ""},
                                           {true, false, 5, "hordes"},
                                           {true, true, 0, "blades"},
                                           {true, true, 1, "hordes"},
                                           {false, true, 5, ""}}) {
    CAPTURE(row.has_town, row.may_revolt, row.hordes);
    Position position({.built_up_area = row.has_town, .attacker_once_owned_town = row.may_revolt});
    deploy_defenders(position, {{4, "knights"}, {4, "blades"}, {row.hordes, "hordes"}});
    const Element* posted = position.battle.walls.garrison;
    CHECK((posted == nullptr ? "" : posted->troop->name) == row.garrison);
  }
}

TEST_CASE("a line deploys beside its town, not split by it") {
  Position position({.built_up_area = true});
  build_walls(position.battle, 1, 4, 3, 4);
  std::vector<int> files;
  for (const Element* blades : deploy_defenders(position, {{7, "blades"}})) {
    CHECK(row_of(blades->square) == 5);
    files.push_back(file_of(blades->square));
  }
  std::ranges::sort(files);
  CHECK(files == std::vector{4, 5, 6, 7, 8, 9, 10});
}

TEST_CASE("bad going is faced by those who mind it least") {
  Position position;
  for (int file = 0; file < kFiles; file += 2) position.lay(kRough, file, 12, 2);
  for (const Element* element : deploy_defenders(position, {{2, "warband"}, {2, "riders"}}))
    CHECK((file_of(element->square) % 2 == 0) == (element->troop->name == "warband"));
}

TEST_CASE("knights leave sneakers alone, unless those threaten the general") {
  for (const bool is_threat : {false, true}) {
    Position position;
    const Element& sneakers = position.defender("sneakers", 7, 10);
    const Element& knights = position.attacker("knights", 7, 13);
    if (is_threat) position.put(position.general(kAttacker), 6, 13, kSouth);
    position.begin(kAttacker, 2);
    attack_singly(position.battle);
    CHECK((knights.front() == sneakers.square) == is_threat);
  }
}

TEST_CASE("sneakers pick no fight that they cannot win, however late it is") {
  Position position;
  position.defender("hordes", 7, 10);
  const Element& sneakers = position.attacker("sneakers", 7, 13);
  position.battle.bound = 30;
  attack_singly(position.battle);
  CHECK(stands_at(sneakers, 7, 13));
}

TEST_CASE("a line charges without a file that would be held by sneakers, or fight in bad going") {
  struct Case {
    const char *own, *enemy;
    Ground ground;
    bool goes;
  };
  for (const Case& row : std::vector<Case>{{"riders", "blades", 0, true},
                                           {"riders", "blades", kRough, false},
                                           {"warband", "blades", kRough, true},
                                           {"sneakers", "knights", 0, false}}) {
    CAPTURE(row.own, row.enemy, row.ground);
    Position position;
    position.lay(row.ground, 9, 11, 2);
    position.defender("hordes", 7, 10);
    position.defender("hordes", 8, 10);
    position.defender(row.enemy, 9, 10);
    const Element& left = position.attacker("blades", 7, 13);
    const Element& middle = position.attacker("blades", 8, 13);
    const Element& right = position.attacker(row.own, 9, 13);
    charge_with_lines(position.battle);
    CHECK((stands_at(left, 7, 11) && stands_at(middle, 8, 11)));
    CHECK(stands_at(right, 9, row.goes ? 11 : 13));
  }
}

TEST_CASE("a line of riders halts short of rough ground only if blades could reach it there") {
  for (const auto& [blades_row, halt] : {std::pair{10, 14}, {5, 13}}) {
    Position position;
    position.lay(kRough, 7, 11, 3);
    position.lay(kRough, 8, 11, 3);
    position.defender("blades", 7, blades_row + 1);
    const Element& left = position.attacker("riders", 7, 15);
    const Element& right = position.attacker("riders", 8, 15);
    advance_lines(position.battle);
    CHECK((stands_at(left, 7, halt) && stands_at(right, 8, halt)));
  }
}

TEST_CASE("riders go round rough ground before blades, or get out of it; beasts stay in it") {
  for (const std::string type : {"riders", "beasts"}) {
    for (const int row : {13, 15}) {
      CAPTURE(type, row);
      Position position;
      for (const int file : {6, 7, 8}) position.lay(kRough, file, 9, 5);
      position.defender("blades", 7, 10);
      position.put(position.general(kAttacker), 10, 20, kSouth);
      const Element& element = position.attacker(type, 7, row);
      give_orders(position, 3);
      CHECK(position.battle.has(element.square, kRough) == (type == "beasts"));
    }
  }
}

TEST_CASE("a straggler does not go alone into the reach of an enemy who far outmatches it") {
  for (const auto& [enemy, row] : {std::pair{"riders", 13}, {"hero", 15}}) {
    Position position;
    position.defender(enemy, 12, 8);
    const Element& hordes = position.attacker("hordes", 12, 15);
    give_orders(position, 6);
    CHECK(stands_at(hordes, 12, row));
  }
}

TEST_CASE("far from the enemy, a line that cannot be paid for is not broken up") {
  Position position;
  position.defender("spears", 12, 5);
  const Element& spears = position.attacker("spears", 12, 20);
  position.attacker("magician", 13, 20);
  give_orders(position, 1);
  CHECK(stands_at(spears, 12, 20));
  give_orders(position, 2);
  CHECK(stands_at(spears, 12, 18));
}

}  // namespace
}  // namespace wargauge::field
