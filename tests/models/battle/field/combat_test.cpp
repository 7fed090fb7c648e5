// Close combat, shooting and magic: the factors, and what befalls the loser.
#include "tests/models/battle/field/position.hpp"

namespace wargauge::field {
namespace {

// Two elements front to front on file 7: the attacker on row 11, and the defender on row 10.
struct Clash : Position {
  Clash(const std::string& attackers, const std::string& defenders)
      : one(attacker(attackers, 7, 11)), other(defender(defenders, 7, 10)) {}

  Element& one;
  Element& other;
};

TEST_CASE("the 36 throws of a close combat fall as the checks say") {
  using Counts = std::array<int, 5>;  // doubles, beats, ties, beaten, doubled
  const auto count = [](const char* attackers, const char* defenders) {
    Counts counts{};
    for (int dice = 0; dice < 36; ++dice) {
      Clash clash(attackers, defenders);
      clash.fight(dice / 6 + 1, dice % 6 + 1);
      const auto harm = [](const Element& element, int row) {
        return element.state == State::destroyed ? 2 : stands_at(element, 7, row) ? 0 : 1;
      };
      ++counts[2 - harm(clash.other, 10) + harm(clash.one, 11)];
    }
    return counts;
  };
  CHECK(count("riders", "riders") == Counts{2, 13, 6, 13, 2});
  CHECK(count("blades", "shooters") == Counts{6, 20, 4, 6, 0});
}

TEST_CASE("the ground changes the factors in close combat") {
  struct Case {
    const char* attackers;
    const char* defenders;
    Ground under_attacker, under_defender;
    Factors factors;
  };
  for (const Case& row : std::vector<Case>{{"blades", "knights", 0, 0, {3, 3}},
                                           {"blades", "flyers", 0, 0, {3, 2}},
                                           {"knights", "behemoth", 0, 0, {4, 5}},
                                           {"blades", "spears", 0, kHill, {5, 5}},
                                           {"blades", "spears", kHill, 0, {6, 4}},
                                           {"blades", "spears", kHill, kHill, {5, 4}},
                                           {"blades", "spears", kRiver, 0, {5, 5}},
                                           {"blades", "spears", kRiver, kRiver, {5, 4}},
                                           {"blades", "spears", kRiver, kHill, {5, 5}},
                                           {"blades", "spears", kRough, kMarsh, {3, 2}},
                                           {"blades", "spears", 0, kWoods, {5, 2}},
                                           {"riders", "shooters", 0, kWoods, {1, 4}},
                                           {"riders", "warband", kWoods, kWoods, {1, 3}},
                                           {"beasts", "lurkers", kWoods, kWoods, {3, 2}}}) {
    INFO(row.attackers << " in " << +row.under_attacker << ", " << row.defenders << " in "
                       << +row.under_defender);
    Clash clash(row.attackers, row.defenders);
    clash.lay(row.under_attacker, 7, 11);
    clash.lay(row.under_defender, 7, 10);
    CHECK(clash.fight(3, 3) == row.factors);
  }
}

TEST_CASE("other elements change the factors in close combat") {
  struct Extra {
    Side side;
    const char* type;
    int file, row;
    Direction facing;
  };
  const std::vector<std::tuple<const char*, std::vector<Extra>, Factors>> cases = {
      {"an overlap", {{kAttacker, "hordes", 8, 11, kSouth}}, {5, 3}},
      {"two overlaps", {{kAttacker, "hordes", 8, 11, kSouth}, {kAttacker, "hordes", 6, 11, kSouth}}, {5, 2}},
      {"an even line", {{kAttacker, "hordes", 8, 11, kSouth}, {kDefender, "hordes", 8, 10, kNorth}}, {5, 4}},
      {"the defender's overlap", {{kDefender, "hordes", 6, 10, kNorth}}, {4, 4}},
      {"a flank", {{kAttacker, "hordes", 8, 10, kWest}}, {5, 3}},
      {"the same flank twice",
       {{kAttacker, "hordes", 8, 10, kWest}, {kAttacker, "hordes", 8, 11, kSouth}},
       {5, 3}},
      {"a second rank", {{kDefender, "spears", 7, 9, kNorth}}, {5, 5}},
      {"a third rank", {{kDefender, "spears", 7, 9, kNorth}, {kDefender, "spears", 7, 8, kNorth}}, {5, 5}},
      {"a rank of another type", {{kDefender, "warband", 7, 9, kNorth}}, {5, 4}},
      {"a rank that faces away", {{kDefender, "spears", 7, 9, kEast}}, {5, 4}},
      {"a second rank of blades", {{kAttacker, "blades", 7, 12, kSouth}}, {5, 4}}};
  for (const auto& [name, extras, factors] : cases) {
    INFO(name);
    Clash clash("blades", "spears");
    for (const Extra& extra : extras)
      clash.put(clash.off_board(extra.side, extra.type), extra.file, extra.row, extra.facing);
    CHECK(clash.fight(3, 4) == factors);
  }

  Position position;
  position.attacker("blades", 14, 1);
  CHECK(position.fight(3, 3) == Factors{5, 6});  // against the general
}

TEST_CASE("an element taken in the flank turns to face, unless it is already fighting") {
  Position position;
  const Element& spears = position.defender("spears", 7, 10);
  position.attacker("blades", 8, 10, kWest);
  CHECK(position.fight(3, 4) == Factors{5, 4});
  CHECK(spears.facing == kEast);
  position.attacker("blades", 7, 11);
  CHECK(position.fight(2, 4) == Factors{5, 3});
  CHECK(spears.facing == kEast);
}

TEST_CASE("a beaten element recoils, and is destroyed if it cannot") {
  Clash clash("blades", "spears");
  const auto fate = [&clash] {
    clash.fight(4, 4);
    return clash.other.state;
  };
  SECTION("it pushes friends that face the same way") {
    const Element& second = clash.defender("hordes", 7, 9);
    const Element& third = clash.defender("riders", 7, 8);
    CHECK(fate() == State::fielded);
    CHECK((stands_at(clash.other, 7, 9) && stands_at(second, 7, 8) && stands_at(third, 7, 7)));
  }
  SECTION("a friend that faces another way") {
    const Element& friend_behind = clash.defender("hordes", 7, 9, kEast);
    CHECK(fate() == State::destroyed);
    CHECK(stands_at(friend_behind, 7, 9));
  }
  SECTION("an enemy behind") {
    clash.attacker("hordes", 7, 9);
    CHECK(fate() == State::destroyed);
  }
  SECTION("an enemy's front against its flank") {
    clash.attacker("hordes", 8, 10, kWest);
    CHECK(fate() == State::destroyed);
  }
  SECTION("but not a mere overlap") {
    clash.attacker("hordes", 8, 11);
    CHECK(fate() == State::fielded);
  }
  SECTION("a lake") {
    clash.lay(kWater, 7, 9);
    CHECK(fate() == State::destroyed);
  }
  SECTION("off the edge it has left") {
    clash.put(clash.other, 7, 0, kNorth);
    clash.put(clash.one, 7, 1, kSouth);
    CHECK(fate() == State::left);
  }
}

TEST_CASE("a close combat ends as the troop types say") {
  struct Case {
    const char* victor;
    const char* loser;
    int die, losers_die;
    State state;
    int losers_row, victors_row;
  };
  for (const Case& row : std::vector<Case>{{"blades", "spears", 4, 4, State::fielded, 9, 11},
                                           {"knights", "blades", 4, 3, State::fielded, 9, 10},
                                           {"knights", "spears", 4, 2, State::destroyed, 0, 10},
                                           {"warband", "blades", 5, 2, State::destroyed, 0, 10},
                                           {"behemoth", "riders", 3, 4, State::fielded, 9, 10},
                                           {"beasts", "hordes", 3, 3, State::fielded, 9, 10},
                                           {"riders", "shooters", 4, 2, State::destroyed, 0, 11},
                                           {"magician", "behemoth", 4, 3, State::fielded, 4, 11},
                                           {"magician", "hero", 5, 3, State::ensorcelled, 0, 11},
                                           {"spears", "dragon", 6, 3, State::left, 0, 11},
                                           {"behemoth", "god", 6, 3, State::fielded, 10, 11},
                                           {"cleric", "god", 6, 3, State::left, 0, 11},
                                           {"spears", "sneakers", 6, 3, State::fielded, 4, 11},
                                           {"sneakers", "sneakers", 4, 3, State::fielded, 4, 11},
                                           {"sneakers", "hordes", 3, 5, State::fielded, 10, 11},
                                           {"sneakers", "hordes", 6, 1, State::fielded, 10, 11}}) {
    INFO(row.victor << " beat " << row.loser);
    Clash clash(row.victor, row.loser);
    clash.fight(row.die, row.losers_die);
    CHECK(clash.other.state == row.state);
    CHECK(stands_at(clash.other, 7, row.losers_row) == (row.state == State::fielded));
    CHECK(stands_at(clash.one, 7, row.victors_row));
  }
}

TEST_CASE("knights die to shooters only in the bound that they charge") {
  for (const bool charges : {false, true}) {
    Clash clash("knights", "shooters");
    if (charges) make_move(clash.battle, clash.put(clash.one, 7, 13, kSouth), square_at(7, 11), kSouth, 1);
    clash.fight(3, 3);
    CHECK(clash.one.state == (charges ? State::destroyed : State::fielded));
  }
  Clash clash("knights", "shooters");
  make_move(clash.battle, clash.put(clash.one, 7, 13, kSouth), square_at(7, 11), kSouth, 1);
  clash.begin(kDefender);
  clash.fight(3, 3);
  CHECK(stands_at(clash.one, 7, 12));
}

TEST_CASE("a flight passes through friends, and may leave the board") {
  Clash clash("magician", "behemoth");
  const Element& passed = clash.defender("spears", 7, 9, kEast);
  clash.fight(4, 3);
  CHECK((stands_at(clash.other, 7, 4) && stands_at(passed, 7, 9)));
  clash.put(clash.one, 7, 5, kSouth);
  clash.fight(4, 3);
  CHECK(clash.other.state == State::left);
}

TEST_CASE("a behemoth held in the flank cannot flee") {
  Clash clash("magician", "behemoth");
  clash.attacker("hordes", 8, 10, kWest);
  CHECK(clash.fight(4, 4) == Factors{4, 3});
  CHECK(clash.other.state == State::destroyed);
}

TEST_CASE("a second rank dies with the first, and pursues with it") {
  Clash clash("warband", "spears");
  const Element& warband = clash.attacker("warband", 7, 12);
  const Element& second = clash.defender("spears", 7, 9);
  const Element& third = clash.defender("spears", 7, 8);
  CHECK(clash.fight(5, 3) == Factors{4, 5});
  CHECK((clash.other.state == State::destroyed && second.state == State::destroyed));
  CHECK((stands_at(third, 7, 8) && stands_at(clash.one, 7, 10) && stands_at(warband, 7, 11)));
}

TEST_CASE("sneakers can kill a general") {
  Position position;
  position.put(position.general(kDefender), 7, 10, kNorth);
  position.attacker("sneakers", 7, 11);
  position.attacker("hordes", 8, 10, kWest);
  position.fight(4, 3);
  CHECK(standing_of(position.battle).losses[kDefender].general == battle::General::destroyed);
}

TEST_CASE("a stronghold is captured when beaten, but not by unaided aerials") {
  Position position;
  const auto has_fallen = [&position] { return standing_of(position.battle).walls_fallen; };
  SECTION("it fights as foot, at 6") {
    const Element& blades = position.attacker("blades", 2, 4);
    CHECK(position.fight(4, 3) == Factors{5, 6});
    CHECK((!has_fallen() && stands_at(blades, 2, 4)));
    position.fight(5, 3);
    CHECK(has_fallen());
  }
  SECTION("sneakers can take it") {
    position.attacker("sneakers", 2, 4);
    position.fight(5, 3);
    CHECK(has_fallen());
  }
  SECTION("a beaten hero flees") {
    const Element& hero = position.attacker("hero", 2, 4);
    CHECK(position.fight(3, 3) == Factors{5, 6});
    CHECK(stands_at(hero, 2, 10));
  }
  SECTION("a dragon needs help") {
    position.attacker("dragon", 2, 4);
    position.attacker("flyers", 1, 4);
    CHECK(position.fight(6, 1) == Position::kNoCombat);
    CHECK(!has_fallen());
    position.attacker("hordes", 3, 4);
    CHECK(position.fight(2, 3) == Factors{6, 4});
    CHECK(has_fallen());
  }
  SECTION("it cannot be shot") {
    position.attacker("artillery", 2, 6);
    CHECK(position.volley(6, 1) == Position::kNoCombat);
  }
}

TEST_CASE("shooters reach 200 paces, artillery 500 and magic 600") {
  for (const auto& [type, range] : {std::pair{"shooters", 200}, {"artillery", 500}, {"magician", 600}}) {
    for (const int distance : {range, range + 100}) {
      INFO(type << " at " << distance);
      Position position;
      Element& target = position.defender("spears", 7, 10);
      Element& shooter = position.attacker(type, 7, 11 + distance / 100);
      if (shooter.is(Special::magician) && can_bespell(position.battle, shooter, target))
        cast_spell(position.battle, shooter, target);
      position.volley(5, 3);
      CHECK(stands_at(target, 7, distance == range ? 9 : 10));
    }
  }
}

TEST_CASE("more shooters and woods change the factors at a distance") {
  Position position;
  position.defender("spears", 7, 10);
  for (const auto& [file, factor] : {std::pair{7, 4}, {6, 3}, {8, 2}}) {
    position.attacker("shooters", file, 12);
    CHECK(position.volley(1, 6) == Factors{3, factor});
  }
  position.attacker("shooters", 5, 10, kEast);
  CHECK(position.volley(1, 6) == Factors{3, 2});
  position.lay(kWoods, 7, 10);
  CHECK(position.volley(1, 6) == Factors{3, 4});
}

TEST_CASE("a shooter is harmed only if it is shot back at") {
  for (const auto& [facing, state] : {std::pair{kNorth, State::destroyed}, {kSouth, State::fielded}}) {
    Position position;
    position.defender("shooters", 7, 10, facing);
    const Element& shooters = position.attacker("shooters", 7, 12);
    CHECK(position.volley(1, 6) == Factors{3, 3});
    CHECK(shooters.state == state);
  }
}

TEST_CASE("nobody shoots into or out of close combat") {
  Clash clash("shooters", "spears");
  const Element& onlookers = clash.attacker("shooters", 9, 10, kWest);
  clash.defender("spears", 6, 9);
  CHECK(target_of(clash.battle, onlookers) == nullptr);
  CHECK(!can_bespell(clash.battle, clash.attacker("magician", 7, 14), clash.other));
  CHECK(clash.volley(6, 1) == Position::kNoCombat);
}

TEST_CASE("artillery shoots only in its own bound, if it stood still") {
  Position position;
  position.defender("spears", 7, 10);
  Element& artillery = position.attacker("artillery", 7, 14);
  CHECK(position.volley(3, 3) == Factors{4, 4});
  position.begin(kDefender);
  CHECK(position.volley(3, 3) == Position::kNoCombat);
  position.begin(kAttacker);
  make_move(position.battle, artillery, square_at(7, 13), kSouth, 1);
  CHECK(position.volley(3, 3) == Position::kNoCombat);

  // Shooters have neither limit.
  make_move(position.battle, position.attacker("shooters", 8, 14), square_at(8, 12), kSouth, 1);
  CHECK(position.volley(4, 3) == Factors{3, 4});
  position.begin(kDefender);
  CHECK(position.volley(4, 3) == Factors{3, 4});
}

TEST_CASE("a spell costs 2 PIPs, and a magician's second 1 ensorcells him") {
  Position position;
  Element& hero = position.defender("hero", 7, 10);
  Element& magician = position.attacker("magician", 7, 15);
  const auto cast = [&](int die, int heros_die) {
    position.begin(kAttacker);
    cast_spell(position.battle, magician, hero);
    CHECK(position.battle.pips == 4);
    CHECK(position.volley(die, heros_die) == Factors{4, 5});
  };
  CHECK(position.volley(6, 1) == Position::kNoCombat);
  cast(1, 6);
  cast(2, 1);
  CHECK((stands_at(magician, 7, 15) && stands_at(hero, 7, 10)));
  SECTION("another 1") {
    cast(1, 1);
    CHECK(magician.state == State::ensorcelled);
  }
  SECTION("another magician answers") {
    cast_spell(position.battle, magician, position.defender("magician", 8, 10));
    position.volley(3, 4);
    CHECK(magician.state == State::ensorcelled);
  }
  SECTION("a win") {
    cast(5, 3);
    CHECK((hero.state == State::ensorcelled && magician.is_fielded()));
  }
}

}  // namespace
}  // namespace wargauge::field
