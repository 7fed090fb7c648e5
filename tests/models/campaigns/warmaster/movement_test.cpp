#include "tests/models/campaigns/warmaster/position.hpp"

namespace wargauge::test::of_warmaster {

TEST_CASE("claiming costs what the worked example says") {
  const bool train = GENERATE(false, true);
  Position board;
  Army& army = board.army(kBlue, "A1", 1000);
  army.has_train = train;
  board.begin(Season::spring);
  march(board.war, army, Position::at("B1"));
  claim(board.war, army);
  CHECK(board["B1"].owner == kBlue);
  CHECK(army.points == (train ? 900 : 850));
  CHECK(army.mp == (train ? 1 : 0));
  board.begin(Season::winter);
  CHECK(army.points == (train ? 750 : 700));
}

TEST_CASE("a Mounted army that forces its march in Summer has 6 MP") {
  Position board;
  Army& army = board.army(kBlue, "A1", 1000);
  army.mounted = true;
  board.begin(Season::summer);
  force_march(board.war, army);
  CHECK(army.mp == 6);
  CHECK(army.points == 950);
  CHECK_FALSE(can_force_march(board.war, army));
}

TEST_CASE("each kind of province has its price") {
  const bool additive = GENERATE(false, true);
  Position board(additive ? "movement.contact_additive=true" : "");
  board.own(kBlue, {"A2", "A3"});
  board.army(kRed, "A3", 10);
  board.army(kRed, "C3", 10);
  Army& army = board.army(kBlue, "A1", 1000);
  const auto cost = [&](const char* name) { return entry_cost(board.war.rules, army, board[name]); };
  CHECK(cost("A2") == Cost{1, 0});
  CHECK(cost("B1") == Cost{2, 50});
  CHECK(cost("A3") == Cost{additive ? 3 : 2, 0});
  CHECK(cost("C3") == Cost{additive ? 4 : 2, 50});
  army.has_train = true;
  CHECK(cost("B1") == Cost{1, 0});
  CHECK(cost("C3") == Cost{additive ? 3 : 2, 0});
}

TEST_CASE("an army may not volunteer for its own end") {
  Position board;
  board.own(kBlue, {"B2"});
  Army& army = board.army(kBlue, "B1", 50);
  board.begin(Season::spring);
  CHECK(can_march(board.war, army, Position::at("B2")));
  CHECK_FALSE(can_march(board.war, army, Position::at("C1")));
  CHECK_FALSE(can_force_march(board.war, army));
  CHECK_FALSE(can_claim(board.war, army));
  CHECK_FALSE(can_retreat(board.war, army));
  board.begin(Season::winter);
  CHECK(army.points == 0);
  CHECK(board["B1"].armies[kBlue] == 0);
}

TEST_CASE("some provinces cannot be claimed") {
  Position board;
  board["B1"].land = Land::wild;
  board.own(kRed, {"C1", "D1"});
  board.army(kRed, "D1", 10);
  CHECK_FALSE(is_claimable(board.war, kBlue, Position::at("B1")));
  CHECK(is_claimable(board.war, kBlue, Position::at("C1")));
  CHECK_FALSE(is_claimable(board.war, kBlue, Position::at("D1")));
  CHECK_FALSE(is_claimable(board.war, kBlue, Position::at("F6")));
  CHECK(is_claimable(Position("siege.empty_resists=false").war, kBlue, Position::at("F6")));
}

TEST_CASE("a retreat leaves both armies free") {
  Position board;
  board.own(kRed, {"C3", "D3", "C4"});
  Army& mover = board.army(kBlue, "B3", 1000);
  Army& defender = board.army(kRed, "C3", 1500);
  board.army(kBlue, "C4", 10);  // which bars that way
  board.stance = Stance::retreat;
  board.begin(Season::summer);
  march(board.war, mover, Position::at("C3"));
  CHECK(std::tuple(defender.points, defender.province, defender.mp) ==
        std::tuple(1350, Position::at("D3"), 4));
  CHECK(mover.points == 950);
  CHECK(can_march(board.war, mover, Position::at("D3")));
  CHECK(board.war.contacts.empty());
}

TEST_CASE("a tie goes to Blue on odd turns and to Red on even ones") {
  Position board;
  for (const auto& [turn, holder] : {std::pair(3, kBlue), std::pair(4, kRed)}) {
    constexpr int kRolls = 36'000;
    int first = 0;
    for (std::uint64_t campaign = 0; campaign < kRolls; ++campaign) {
      board.war.luck = {1, campaign};
      board.war.round = turn - 1;
      first += roll_initiative(board.war) == holder ? 1 : 0;
    }
    CHECK_THAT(first, WithinAbs(21'000, 400));  // 21 in 36, with a standard error of 94
  }
}

TEST_CASE("the sides move an army at a time until all have") {
  Position board;
  for (int count = 0; count < 4; ++count) board.army(kBlue, "A1", 100);
  board.army(kRed, "F6", 100);
  board.army(kRed, "F6", 100);
  board.begin(Season::spring);
  board.war.sides[kBlue].armies[1].pinned = true;
  move_armies(board.war, kRed);
  CHECK(board.movers == std::vector{11, 1, 12, 3, 4});
}

}  // namespace wargauge::test::of_warmaster
