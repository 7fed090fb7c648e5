// Each house rule, on and off.
#include "models/battle/field/commander/commander.hpp"
#include "models/battle/field/rules.hpp"
#include "tests/models/battle/field/position.hpp"

namespace wargauge::field {
namespace {

// The attacker storms it from file 2 of row 4, and shoots at it from row 5.
struct Town : Position {
  explicit Town(const std::string& garrisons = "", const HouseRules& house = {.built_up_area = true})
      : Position(house), walls(battle.walls) {
    if (!garrisons.empty()) garrison(battle, off_board(kDefender, garrisons), 0);
    holder = holder_of(walls);
  }

  bool has_fallen() const { return standing_of(battle).walls_fallen; }

  // With the commander in charge of that side's bound.
  bool revolts(Side side, int pips) {
    events.clear();
    begin(side, pips);
    command(battle);
    return saw(Happening::revolt) && walls.owner() == side && battle.pips == pips - 6;
  }

  Walls& walls;
  Element* holder;  // at the start
};

TEST_CASE("grand tactical: troops far from the enemy move again for each further PIP") {
  for (const bool on : {false, true}) {
    Position position({.grand_tactical = on});
    position.defender("spears", 10, 8);
    Element& left = position.attacker("spears", 10, 23);
    Element& right = position.attacker("spears", 11, 23);
    for (const auto& [pips, row] : {std::pair{1, 21}, {3, on ? 17 : 21}, {6, on ? 16 : 21}}) {
      position.put(left, 10, 23, kSouth);
      position.put(right, 11, 23, kSouth);
      position.begin(kAttacker, pips);
      command(position.battle);
      CHECK((stands_at(left, 10, row) && stands_at(right, 11, row)));  // row 15 is 600 paces off
    }

    const auto moves_again = [&position](int file, int from, int to) {
      Element& riders = position.attacker("riders", file, from);
      make_move(position.battle, riders, square_at(file, to), kSouth, 1);
      return may_move(position.battle, riders);
    };
    position.off_board(kDefender, "lurkers").square = square_at(9, 17);  // not yet known
    CHECK(moves_again(9, 18, 16) == on);
    CHECK(!moves_again(9, 18, 15));
    CHECK(!moves_again(11, 15, 19));
    Element& dragon = position.off_board(kAttacker, "dragon");
    bring_on(position.battle, dragon, square_at(5, 23), kSouth);
    CHECK(may_move(position.battle, dragon) == on);
  }
}

TEST_CASE("slow shooters and fast warband: each changes one type's move") {
  const auto moves = [](const HouseRules& house) {
    Position position(house);
    position.lay(kWoods, 6, 0, kRows);
    position.lay(kWoods, 8, 0, kRows);
    const auto reach = [&](const char* type, int file) {
      return position.reach(position.attacker(type, file, 20));
    };
    return std::array{reach("shooters", 5), reach("shooters", 6), reach("warband", 7), reach("warband", 8)};
  };
  CHECK(moves({}) == std::array{300, 300, 200, 200});
  CHECK(moves({.slow_shooters = true}) == std::array{200, 200, 200, 200});
  CHECK(moves({.fast_warband = true}) == std::array{300, 300, 300, 300});
}

TEST_CASE("free sneakers: they alone pay nothing for being beyond the general's reach") {
  for (const bool on : {false, true}) {
    Position position({.free_sneakers = on});
    const Element& sneakers = position.attacker("sneakers", 7, 8);
    const Element& more = position.attacker("sneakers", 6, 8);
    const Element& spears = position.attacker("spears", 8, 8);
    CHECK(move_cost(position.battle, sneakers) == (on ? 1 : 2));
    CHECK(move_cost(position.battle, std::array{&sneakers, &more}) == (on ? 1 : 2));
    CHECK(move_cost(position.battle, spears) == 2);
    CHECK(move_cost(position.battle, std::array{&sneakers, &spears}) == 2);
    position.lay(kWoods, 14, 20);
    CHECK(move_cost(position.battle, position.attacker("sneakers", 14, 14)) == (on ? 1 : 2));
    position.battle.remove(position.general(kAttacker), State::destroyed);
    CHECK(move_cost(position.battle, sneakers) == 2);
  }
}

TEST_CASE("water lurkers: bad going that touches an edge, water or marsh is marsh too") {
  for (const bool on : {false, true}) {
    Position position({.water_lurkers = on});
    const Element& lurkers = position.off_board(kAttacker, "water lurkers");
    const auto hides = [&](int file, int row) {
      return can_ambush(position.battle, lurkers, square_at(file, row + 1),
                        position.defender("spears", file, row));
    };
    position.lay(kWoods, 0, 10, 2);
    position.lay(kRough, 1, 11, 4);
    position.lay(kWoods, 3, 10, 2);
    for (const auto& [file, water] : {std::pair{5, kMarsh}, {8, kRiver}, {11, kWater}}) {
      position.lay(water, file, 10, 2);
      position.lay(kRough, file + 1, 11, 4);
    }
    DiceStream dice = dice_for({}, Purpose::terrain);
    lay_terrain(position.battle, {}, dice);
    CHECK((hides(5, 10) && hides(8, 10) && !hides(3, 10)));
    CHECK(std::array{hides(0, 10), hides(1, 13), hides(6, 13), hides(9, 13), hides(12, 13)} ==
          std::array{on, on, on, on, on});
  }
}

TEST_CASE("water lurkers: they may strike at an enemy that has just come beside water") {
  const auto strikes = [](bool on, Ground water, int from, const char* type = "water lurkers") {
    Position position({.water_lurkers = on});
    position.lay(water, 8, 10, 3);
    Element& victim = position.defender("riders", 7, from);
    position.begin(kDefender);
    if (from != 11) make_move(position.battle, victim, square_at(7, 11), kNorth, 1);
    position.begin(kAttacker);
    return can_ambush(position.battle, position.off_board(kAttacker, type), square_at(8, 11), victim);
  };
  CHECK(strikes(true, kRiver, 7));
  CHECK(strikes(true, kWater, 7));
  CHECK(!strikes(false, kWater, 7));
  CHECK(!strikes(true, kMarsh, 7));
  CHECK(!strikes(true, kWater, 7, "lurkers"));
  CHECK(!strikes(true, kWater, 11));
  CHECK(!strikes(true, kWater, 10));  // it was beside the water already
}

TEST_CASE("built-up area: a town's size and place, and the roads that touch it") {
  for (const bool on : {false, true}) {
    const Rulebook rules(*parse_facts(nullptr), {.built_up_area = on}, 1);
    for (Luck luck; luck.campaign < 50; ++luck.campaign) {
      Battle battle(rules, luck, kNorth);
      DiceStream dice = dice_for(luck, Purpose::terrain);
      lay_terrain(battle, {.woods = 3, .marshes = 3, .roads = 2}, dice);
      const auto [first_file, last_file, first_row, last_row] = battle.walls.area;
      const int width = (last_file - first_file + 1) * 160;
      const int depth = (last_row - first_row + 1) * 100;
      CHECK(width + depth <= (on ? 9 : 4) * 160);
      CHECK(std::max(width, depth) <= 2 * std::min(width, depth));
      CHECK(!battle.has(battle.walls.keeper.square, kBadGoing));
      if (!on) continue;
      CHECK((last_row + 1) * 100 <= 900);
      CHECK(std::min(last_file + 1, kFiles - first_file) * 160 <= 900);
      for (int file = 0; file < kFiles; ++file) {
        if (battle.has(square_at(file, 20), kRoad)) CHECK((file >= first_file && file <= last_file));
      }
    }
  }
}

TEST_CASE("built-up area: friends pass through by road, shots do not, and hordes return beside it") {
  Town town;
  SECTION("the road") {
    build_walls(town.battle, 6, 4, 3, 4);
    town.lay(kRoad, 7, 0, kRows);
    const Element& spears = town.defender("spears", 7, 3);
    CHECK(can_reach(town.battle, spears, square_at(7, 11)));
    CHECK(!can_reach(town.battle, spears, square_at(7, 12)));
    CHECK(!can_reach(town.battle, town.defender("spears", 6, 3), square_at(6, 8)));
    CHECK(!can_reach(town.battle, town.attacker("spears", 7, 3, kNorth), square_at(7, 8)));
    const Element& airboat = town.defender("airboat", 7, 3);
    CHECK(approach(town.battle, airboat, square_at(7, 20), 0) == square_at(7, 8));
  }
  SECTION("shots and spells") {
    const Element& sheltered = town.defender("spears", 0, 1);
    CHECK(target_of(town.battle, town.attacker("artillery", 4, 1, kWest)) != &sheltered);
    CHECK(!can_bespell(town.battle, town.attacker("magician", 4, 2, kNorth), sheltered));
  }
  SECTION("aerials") {
    const Element& flyers = town.attacker("flyers", 2, 9);
    CHECK(row_of(approach(town.battle, flyers, square_at(2, 1), 0)) > 3);
    town.attacker("dragon", 2, 4);
    CHECK(town.fight(6, 1) == Position::kNoCombat);
  }
  SECTION("hordes") {
    const Element& hordes = town.off_board(kDefender, "hordes");
    CHECK(arrival_square(town.battle, hordes) == square_at(4, 0));
    build_walls(town.battle, 6, 4, 3, 4);
    CHECK(arrival_square(town.battle, hordes) == square_at(13, 0));  // by the general
  }
}

TEST_CASE("built-up area: the factors at the walls") {
  for (const auto& [stormer, garrisons, factors] : {std::tuple{"blades", "spears", Factors{5, 7}},
                                                    {"blades", "knights", {3, 1}},
                                                    {"knights", "spears", {1, 7}},
                                                    {"behemoth", "spears", {4, 7}},
                                                    {"blades", "", {5, 4}},
                                                    {"hero", "", {3, 4}}}) {
    INFO(stormer << " against " << garrisons);
    Town town(garrisons);
    town.attacker(stormer, 2, 4);
    CHECK(town.fight(3, 3) == factors);
  }
  Town town("spears");
  town.attacker("blades", 2, 4);
  town.lay(kHill, 2, 0, 4);
  CHECK(town.fight(5, 3) == Factors{5, 7});
  town.lay(kRiver, 2, 4);
  CHECK(town.fight(6, 3) == Factors{5, 8});
}

TEST_CASE("built-up area: one foot or mounted element garrisons it, and may march out") {
  Town town;
  Element& riders = town.defender("riders", 4, 2);
  const Element& spears = town.defender("spears", 4, 3);
  CHECK((can_garrison(town.battle, riders) && can_garrison(town.battle, spears)));
  CHECK(!can_garrison(town.battle, town.defender("flyers", 4, 1)));
  CHECK(!can_garrison(town.battle, town.attacker("spears", 0, 2)));
  garrison(town.battle, riders, 1);
  CHECK((holder_of(town.walls) == &riders && !can_garrison(town.battle, spears)));
  march_out(town.battle, square_at(2, 4), kNorth, 1);
  CHECK((stands_at(riders, 2, 4) && holder_of(town.walls) == &town.walls.keeper));
}

TEST_CASE("built-up area: a garrison only recoils what it would destroy by type, and never pursues") {
  for (const auto& [die, state] : {std::pair{3, State::fielded}, {1, State::destroyed}}) {
    Town town("warband");
    const Element& blades = town.attacker("blades", 2, 4);
    town.fight(die, 6);
    CHECK(blades.state == state);
    CHECK(stands_at(blades, 2, 5) == (state == State::fielded));
    CHECK(town.holder->state == State::within_walls);
  }
}

TEST_CASE(
    "built-up area: denizens take over from a garrison that is shot dead, but not one that is stormed") {
  Town town("hordes");
  SECTION("shot") {
    town.attacker("shooters", 2, 5);
    CHECK(town.volley(6, 3) == Factors{3, 5});
    CHECK(holder_of(town.walls) == &town.walls.keeper);
  }
  SECTION("stormed by an aerial, which does not sack") {
    town.attacker("dragon", 2, 4);
    town.attacker("hordes", 3, 4);
    town.fight(3, 3);
    CHECK((holder_of(town.walls) == nullptr && !town.walls.being_sacked));
  }
  CHECK(town.holder->state == State::destroyed);
  CHECK(!town.has_fallen());
}

TEST_CASE("built-up area: beaten denizens die in close combat, surrender to artillery, and ignore shooters") {
  struct Case {
    const char* enemy;
    int row, die, denizens_die;
    bool survive, fallen, sacked;
  };
  for (const Case& row : std::vector<Case>{{"shooters", 5, 6, 3, true, false, false},
                                           {"artillery", 5, 4, 3, true, true, false},
                                           {"artillery", 5, 3, 3, true, false, false},
                                           {"artillery", 5, 6, 1, false, false, false},
                                           {"blades", 4, 3, 3, false, true, true}}) {
    INFO(row.enemy << " roll " << row.die);
    Town town;
    town.attacker(row.enemy, 2, row.row);
    row.row == 4 ? town.fight(row.die, row.denizens_die) : town.volley(row.die, row.denizens_die);
    CHECK(std::array{town.walls.keeper.is_present(), town.has_fallen(), town.walls.being_sacked} ==
          std::array{row.survive, row.fallen, row.sacked});
    CHECK(can_garrison(town.battle, town.attacker("spears", 4, 2)) == (row.fallen && !row.sacked));
    CHECK(!can_garrison(town.battle, town.attacker("riders", 4, 1)));
  }
}

TEST_CASE("built-up area: a sack lasts until the sacker's side rolls 5 or 6") {
  for (const int pips : {4, 5, 6}) {
    Town town("hordes");
    const Element& sacker = town.attacker("shooters", 2, 4);
    town.fight(6, 3);
    CHECK((town.holder->state == State::destroyed && town.walls.garrison == &sacker && town.has_fallen()));
    town.begin(kDefender, 6);
    town.begin(kAttacker, pips);
    const bool is_over = pips >= 5;
    Element& enemy = town.defender("shooters", 2, 5, kSouth);
    CHECK(town.volley(1, 4) == (is_over ? Factors{6, 3} : Position::kNoCombat));
    town.put(enemy, 2, 4, kSouth);
    CHECK(town.fight(3, 3) == Factors{3, is_over ? 6 : 3});
    if (!is_over) continue;
    march_out(town.battle, square_at(4, 2), kEast, 1);
    CHECK((holder_of(town.walls) == &town.walls.keeper && town.has_fallen()));
  }
}

TEST_CASE("built-up area: 6 PIPs raise a revolt among surviving denizens with no enemy garrison") {
  Town town;
  CHECK(!town.revolts(kAttacker, 6));
  town.attacker("artillery", 2, 5);
  town.begin(kAttacker);
  town.volley(4, 3);
  REQUIRE(town.has_fallen());
  SECTION("left alone") {
    CHECK(!town.revolts(kDefender, 5));
    CHECK(town.revolts(kDefender, 6));
    CHECK(!town.has_fallen());
  }
  SECTION("garrisoned") {
    garrison(town.battle, town.attacker("spears", 4, 2), 1);
    CHECK(!town.revolts(kDefender, 6));
    march_out(town.battle, square_at(4, 2), kEast, 0);
    CHECK(town.revolts(kDefender, 6));
  }
  SECTION("destroyed") {
    town.defender("artillery", 5, 1, kWest);
    town.begin(kDefender);
    town.volley(6, 1);
    CHECK(!town.walls.keeper.is_present());
    CHECK(!town.revolts(kDefender, 6));
  }
}

TEST_CASE("attacker once owned the town: it may raise a revolt unless there is a garrison") {
  for (const bool on : {false, true}) {
    const HouseRules house = {.built_up_area = true, .attacker_once_owned_town = on};
    CHECK(Town("", house).revolts(kAttacker, 6) == on);
    CHECK(!Town("", house).revolts(kAttacker, 5));
    CHECK(!Town("riders", house).revolts(kAttacker, 6));
  }
  CHECK(!Town("", {.attacker_once_owned_town = true}).revolts(kAttacker, 6));
}

TEST_CASE("play on after the fall: the battle goes on, and whoever owns the town at the end decides") {
  for (const bool on : {false, true}) {
    const Rulebook rules(*parse_facts(nullptr),
                         {.built_up_area = true, .attacker_once_owned_town = true, .play_on_after_fall = on},
                         48);
    int falls = 0;
    int played_on = 0;
    int won_back = 0;
    for (Luck luck; luck.campaign < 300; ++luck.campaign) {
      const Setup setup = {find_named(rules.armies, "dwarves"), find_named(rules.armies, "undead"),
                           &rules.battlefield("plain")};
      const Course course = play_battle(rules, setup, {24, 24}, luck);
      const auto fall = std::ranges::find(course, true, &Standing::walls_fallen);
      if (fall == course.end()) continue;
      ++falls;
      played_on += fall + 1 != course.end() ? 1 : 0;
      won_back += course.back().walls_fallen ? 0 : 1;
      const battle::Outcome outcome = outcome_of(course, {24, 24});
      CHECK(outcome.stronghold_captured == course.back().walls_fallen);
      if (outcome.stronghold_captured) CHECK(outcome.winner == battle::Winner::attacker);
    }
    CHECK(falls > 10);
    CHECK((played_on > 0) == on);
    CHECK((won_back > 0) == on);
  }
  const Standing broken = {.losses = {{{.destroyed = 12}, {}}}, .walls_fallen = true};
  CHECK(outcome_of({broken}, {12, 12}).winner == battle::Winner::attacker);
}

}  // namespace
}  // namespace wargauge::field
