#include "tests/models/campaigns/warmaster/position.hpp"

namespace wargauge::test::of_warmaster {

TEST_CASE("the opening is the designer's") {
  Position watcher("map.gold=0 map.silver=0");
  War war(watcher.world);
  begin_campaign(war, {1, GENERATE(0U, 1U, 2U)}, watcher);
  for (const int side : {kBlue, kRed}) {
    CHECK(war.sides[side].armies.size() == 3);
    CHECK(war.sides[side].points() == 4000);
    CHECK(war.sides[side].provinces == 5);
    CHECK(war.points_at(side, war.sides[side].capital) == 2000);
    CHECK(war.provinces[war.sides[side].capital].wall == 3);
    CHECK(army_limit(war, side) == 4);
    CHECK(income_of(war, side) == 7);
  }
  CHECK(war.map.distance(war.sides[kBlue].capital, war.sides[kRed].capital) == 10);

  const auto gain = [&war](Land land) {
    const auto free = std::ranges::find_if(
        war.provinces, [](const Province& one) { return one.owner == kNobody && one.land == Land::plain; });
    free->land = land;
    war.give(static_cast<int>(free - war.provinces.begin()), kBlue);
  };
  collect_taxes(war, kBlue);
  CHECK(raise_army(war, kBlue, war.sides[kBlue].capital, 7).points == 350);
  for (const Land land : {Land::gold, Land::silver, Land::plain, Land::plain}) gain(land);
  CHECK(income_of(war, kBlue) == 11);
  CHECK(army_limit(war, kBlue) == 4);
  gain(Land::plain);
  CHECK(army_limit(war, kBlue) == 5);
}

TEST_CASE("a Stone Fort costs what the designer says") {
  const auto [wall, talents, years] =
      GENERATE(std::tuple(0, 30, 4), std::tuple(1, 29, 3), std::tuple(3, 16, 1));
  Position board("income.city=0 income.town=0");
  const int town = board.settle(kBlue, "B1", Settlement::town, wall);
  board.war.sides[kBlue].talents = 100;
  for (int year = 0; year < years; ++year) {
    administer(board.war);
    REQUIRE(can_build(board.war, kBlue, town));
    build(board.war, kBlue, town);
    CHECK_FALSE(can_build(board.war, kBlue, town));
    CHECK(can_build(board.war, kBlue, Position::at("A1")));
  }
  CHECK(board["B1"].wall == 4);
  CHECK(board.war.sides[kBlue].talents == 100 - talents);
  administer(board.war);
  CHECK_FALSE(can_build(board.war, kBlue, town));
}

TEST_CASE("money is spent only where the rules allow") {
  Position board;
  War& war = board.war;
  board.own(kBlue, {"A2"});
  const int town = board.settle(kBlue, "B1");
  Army& home = board.army(kBlue, "A1", 1890);
  Army& field = board.army(kBlue, "A2", 500);
  Army& abroad = board.army(kBlue, "C3", 500);
  war.sides[kBlue].talents = 20;
  CHECK(room_to_recruit(war, home) == 2);
  CHECK(room_to_recruit(war, field) == 0);
  CHECK(room_to_raise(war, kBlue, town) == 0);  // three armies, and a limit of two
  CHECK_FALSE(can_build(war, kBlue, Position::at("A2")));
  CHECK_FALSE(can_buy_train(war, abroad));
  buy_train(war, field);
  mount(war, field);
  CHECK(war.sides[kBlue].talents == 14);
  CHECK(field.points == 500);
  CHECK_FALSE(can_buy_train(war, home));
  CHECK_FALSE(can_mount(war, home));

  board["A1"].besieged = true;
  CHECK(income_of(war, kBlue) == 2);
  CHECK(room_to_recruit(war, home) == 0);
  CHECK_FALSE(can_build(war, kBlue, Position::at("A1")));
}

}  // namespace wargauge::test::of_warmaster
