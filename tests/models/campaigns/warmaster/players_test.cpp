#include "tests/models/campaigns/warmaster/position.hpp"

namespace wargauge::test::of_warmaster {

TEST_CASE("a commander buys the train and then troops") {
  Puzzle board;
  Army& army = board.army(kBlue, "A1", 1500);
  board.give_talents(9);
  CHECK(std::tuple(army.has_train, army.mounted, army.points) == std::tuple(true, true, 1650));
}

TEST_CASE("a commander claims a mine that will repay it") {
  const auto [years, claims] = GENERATE(std::pair(10, true), std::pair(2, false));
  Puzzle board(" campaign.years=" + std::to_string(years));
  board["C1"].land = Land::gold;
  board.war.mines = {Position::at("C1")};
  board.think(Season::summer, board.army(kBlue, "A1", 1000));
  CHECK((board["C1"].owner == kBlue) == claims);
}

TEST_CASE("a commander winters indoors if that is cheaper") {
  Puzzle board;
  board.army(kRed, "F6", 2000);
  Army& army = board.army(kBlue, "C3", 1000);
  board.own(kBlue, {"C2"});
  board.think(Season::autumn, army);
  CHECK(std::pair(army.province, army.points) == std::pair(Position::at("A1"), 950));  // by a forced march
}

TEST_CASE("a commander relieves a siege if it dares") {
  const auto [besiegers, goes] = GENERATE(std::pair(1000, true), std::pair(2000, false));
  Puzzle board;
  board.settle(kBlue, "C2");
  Army& enemy = board.army(kRed, "C2", besiegers);
  board.begin(Season::spring);
  lay_siege(board.war, enemy);
  Army& army = board.army(kBlue, "A2", 1000);
  board.think(Season::summer, army);
  CHECK(army.pinned == goes);
}

TEST_CASE("a commander assaults only with the odds") {
  const auto [garrison, assaults] = GENERATE(std::pair(800, true), std::pair(900, false));
  Puzzle board;
  board.settle(kRed, "C2");
  board.army(kRed, "C2", garrison);
  board.stance = Stance::shelter;
  Army& army = board.army(kBlue, "B2", 2000);
  board.think(Season::summer, army);
  CHECK(board["C2"].besieged);
  CHECK(army.assaults == assaults);  // 1950 against 1.5 times the garrison, times 1.5 for the wall
}

TEST_CASE("a commander fights or shelters or retreats by what it believes") {
  Puzzle board;
  Army& intruder = board.army(kRed, "C3", 1000);
  const auto answer = [&](const char* place, int points) {
    return board.blue->respond(board.war, Army{.province = Position::at(place), .points = points}, intruder);
  };
  CHECK(answer("B2", 900) == Stance::fight);
  CHECK(answer("A1", 899) == Stance::shelter);
  CHECK(answer("B2", 899) == Stance::retreat);
  CHECK(answer("E4", 899) == Stance::fight);
  intruder.rumour = 0.5;
  CHECK(answer("B2", 899) == Stance::fight);
}

TEST_CASE("a commander who has retreated once does so again only to walls") {
  Puzzle board;
  const Army& intruder = board.army(kRed, "C3", 2000);
  CHECK(board.blue->respond(board.war,
                            Army{.province = Position::at("B2"), .points = 900, .has_retreated = true},
                            intruder) == Stance::fight);
  CHECK(board.blue->respond(board.war,
                            Army{.province = Position::at("B1"), .points = 900, .has_retreated = true},
                            intruder) == Stance::retreat);
}

TEST_CASE("a commander goes for the capital if that ends the war") {
  const auto [rule, target] = GENERATE(std::pair("no_settlements", "E5"), std::pair("capital_lost", "F6"));
  Puzzle board(std::string(" elimination.rule=") + rule);
  board.settle(kRed, "E5");
  Army& army = board.army(kBlue, "D5", 2000);
  board.think(Season::spring, army);
  CHECK(army.plan == Plan{Aim::besiege, Position::at(target)});
}

TEST_CASE("a turtle besieges only what was its own") {
  const int first_owner = GENERATE(kBlue, kRed);
  Puzzle board(" policy.strategy=turtle");
  board.settle(kRed, "C2");
  board["C2"].first_owner = first_owner;
  board.think(Season::summer, board.army(kBlue, "B2", 2000));
  CHECK(board["C2"].besieged == (first_owner == kBlue));
}

TEST_CASE("a train that nobody can afford is as good as none") {
  CHECK(play(*prepare(warmaster_rules("supply.cost=1000")), 200) ==
        play(*prepare(warmaster_rules("supply.max=0")), 200));
}

TEST_CASE("guesses with no error are open books") {
  const Tally open = play(*prepare(load_rules(registry(), "warmaster/open-books")), 200);
  CHECK(play(*prepare(warmaster_rules("information.noise=0")), 200) == open);
}

}  // namespace wargauge::test::of_warmaster
