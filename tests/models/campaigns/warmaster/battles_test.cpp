#include "tests/models/campaigns/warmaster/position.hpp"

namespace wargauge::test::of_warmaster {

namespace {

// Blue's 1000 unsupplied points enter Red's C3, where 1500 stand.
struct Meeting : Position {
  explicit Meeting(const std::string& settings = "") : Position(settings) {
    own(kRed, {"C3", "D3"});
    begin(Season::spring);
    march(war, mover, at("C3"));
  }

  Army& mover = army(kBlue, "B3", 1000);
  Army& defender = army(kRed, "C3", 1500);
};

}  // namespace

TEST_CASE("a battle goes as the worked example says") {
  Meeting board;
  CHECK(std::pair(board.mover.mp, board.mover.points) == std::pair(1, 950));
  CHECK_FALSE(board.war.is_free(board.mover));
  CHECK_FALSE(board.war.is_free(board.defender));
  board.fix(Result::won, 400.0 / 1500, 500.0 / 950);
  fight_battles(board.war);
  CHECK(board.fought.at(0).attacker.side == kRed);
  CHECK(board.battles->clashes[0].attacker.strength() == 1500);
  CHECK(board.battles->clashes[0].defender.strength() == 950 * 1.1);
  CHECK(std::pair(board.defender.points, board.mover.points) == std::pair(1300, 450));
  CHECK(board.mover.province == Position::at("B3"));
}

TEST_CASE("a battle's loser meets the fate that the rules name") {
  const auto [fate, points] =
      GENERATE(std::pair("fall_back", 750), std::pair("pay_retreat", 600), std::pair("destroyed", 0));
  Meeting board(std::string("battle.loser=") + fate);
  board.defender.has_train = true;
  board.fix(Result::lost, 0.5, 101.0 / 950);
  fight_battles(board.war);
  CHECK(board.defender.points == points);
  CHECK((points == 0 || board.defender.province == Position::at("D3")));
  CHECK_FALSE(board.defender.has_train);
  CHECK(board.mover.points == 950 - 101 + 50);
  CHECK(board["C3"].owner == kRed);
}

TEST_CASE("a loser with nowhere to go takes to its walls or is destroyed") {
  const bool walled = GENERATE(false, true);
  Meeting board("battle.neutral_refuge=false");
  board.own(kNobody, {"D3"});
  if (walled) board.settle(kRed, "C3");
  board.fix(Result::lost, 0.5, 0);
  fight_battles(board.war);
  CHECK(board.defender.points == (walled ? 750 : 0));
  CHECK(board.defender.inside == walled);
  CHECK(board.war.sides[kRed].ledger.lost[static_cast<int>(Loss::capture)] == (walled ? 0 : 750));
}

TEST_CASE("a loser takes to neutral land only for want of its own") {
  Meeting board;
  const auto falls_back_to = [&board] {
    board.fix(Result::lost, 0.5, 0);
    fight_battles(board.war);
    return std::pair(board.defender.province, board.defender.points);
  };
  SECTION("its own land comes first") { CHECK(falls_back_to() == std::pair(Position::at("D3"), 750)); }
  board.own(kBlue, {"D3"});
  SECTION("then its own walls") {
    board.settle(kRed, "C3");
    CHECK(falls_back_to() == std::pair(Position::at("C3"), 750));
  }
  SECTION("then the neutral land that is nearest to shelter, even if it is wild") {
    board["C4"].land = Land::wild;
    CHECK(falls_back_to() == std::pair(Position::at("C4"), 750));
  }
  SECTION("but neither the enemy's land, nor any with an enemy in it") {
    board.own(kBlue, {"B3", "C2"});
    board.army(kBlue, "C4", 50);
    CHECK(falls_back_to().second == 0);
  }
}

TEST_CASE("an army that has not fought cannot retreat into neutral land") {
  Position board;
  CHECK_FALSE(can_retreat(board.war, board.army(kRed, "C3", 1000)));
}

TEST_CASE("after a draw the mover falls back and nobody recovers") {
  Meeting board("battle.loser=destroyed battle.loser_recovery=1");
  board.mover.has_train = true;
  board.fix(Result::even, 0.2, 0.2);
  fight_battles(board.war);
  CHECK(std::tuple(board.mover.points, board.mover.province, board.mover.has_train) ==
        std::tuple(760, Position::at("B3"), true));
  CHECK(std::pair(board.defender.points, board.defender.province) == std::pair(1200, Position::at("C3")));
}

TEST_CASE("armies fight singly in contact order and strongest defender first") {
  Position board("attrition.unsupplied=0");
  board.own(kRed, {"D3"});
  board.army(kRed, "C3", 300);
  board.army(kRed, "C3", 1000);
  Army& late = board.army(kRed, "C4", 2000);
  Army& mover = board.army(kBlue, "B3", 1000);
  board.begin(Season::spring);
  march(board.war, mover, Position::at("C3"));
  march(board.war, late, Position::at("C3"));
  CHECK(board.fought.empty());
  for (int battle = 0; battle < 3; ++battle) board.fix(Result::won);
  fight_battles(board.war);
  std::vector<std::tuple<int, int, int>> order;
  order.reserve(board.fought.size());
  for (const Battle& battle : board.fought)
    order.emplace_back(battle.attacker.side, battle.attacker.fielded, battle.defender.fielded);
  CHECK(order == decltype(order){{kBlue, 1000, 1000}, {kBlue, 1000, 300}, {kRed, 2000, 1000}});
}

}  // namespace wargauge::test::of_warmaster
