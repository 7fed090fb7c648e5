#include "tests/models/campaigns/warmaster/position.hpp"

namespace wargauge::test::of_warmaster {

namespace {

// In Spring, Blue's 2000 unsupplied points come before Red's capital.
struct Siege : Position {
  Siege(const std::string& settings, int garrison) : Position(settings) {
    army(kBlue, "E6", 2000);
    settle(kRed, "F5");
    if (garrison > 0) army(kRed, "F6", garrison);
    stance = Stance::shelter;
    begin(Season::spring);
    march(war, besieger(), at("F6"));
    if (can_lay_siege(war, besieger())) lay_siege(war, besieger());
    stance = Stance::fight;
  }

  Army& besieger() { return war.sides[kBlue].armies[0]; }
  Army& garrison() { return war.sides[kRed].armies[0]; }

  // Returns the season at whose end it falls.
  Season starve() {
    for (end_season(war); (*this)["F6"].owner == kRed; end_season(war)) begin_season(war);
    return static_cast<Season>((war.round - 1) % kSeasons);
  }
};

}  // namespace

TEST_CASE("a siege goes as the worked example says") {
  const auto [settings, falls, points] = GENERATE(
      std::tuple("", Season::winter, 1800), std::tuple("siege.count_first_season=true", Season::autumn, 1950),
      std::tuple("attrition.winter_besiegers=false", Season::winter, 1950));
  Siege board(settings, 0);
  CHECK(std::pair(board.besieger().mp, board.besieger().points) == std::pair(0, 1950));
  CHECK(board.starve() == falls);
  CHECK(board.besieger().points == points);
  CHECK(std::pair(board["F6"].owner, board["F6"].wall) == std::pair(kBlue, 3));
}

TEST_CASE("a fallen settlement and its garrison go as the rules say") {
  Siege usual("", 700);
  CHECK_FALSE(can_march(usual.war, usual.garrison(), Position::at("F5")));
  usual.starve();
  CHECK(usual.war.sides[kRed].ledger.lost == std::array<std::int64_t, kLosses>{0, 0, 0, 0, 0, 700});

  Siege other("siege.garrison=marches_out siege.needs_claim=true siege.wall_damage=1", 700);
  other.starve();
  CHECK(std::pair(other.garrison().points, other.garrison().province) == std::pair(700, Position::at("F5")));
  CHECK(std::pair(other["F6"].owner, other["F6"].wall) == std::pair(kNobody, 2));
  begin_season(other.war);
  CHECK(can_claim(other.war, other.besieger()));
}

TEST_CASE("a siege needs the numbers that the rules ask for") {
  CHECK(Siege("siege.min_ratio=1", 1950)["F6"].besieged);
  CHECK_FALSE(Siege("siege.min_ratio=1", 1951)["F6"].besieged);
  Siege thinned("siege.min_ratio=1", 1900);
  for (int season = 0; season < 4; ++season) thinned.next_season();
  CHECK(std::pair(thinned["F6"].owner, thinned["F6"].besieged) == std::pair(kRed, false));
}

TEST_CASE("the food is counted afresh if the besiegers leave") {
  Siege board("", 0);
  board.besieger().has_train = true;
  board.next_season();
  march(board.war, board.besieger(), Position::at("E6"));
  CHECK_FALSE(board["F6"].besieged);
  march(board.war, board.besieger(), Position::at("F6"));
  lay_siege(board.war, board.besieger());
  CHECK(board.starve() == Season::spring);
}

TEST_CASE("an assault takes the place or leaves the siege standing") {
  const int garrison = GENERATE(0, 400);
  const bool won = GENERATE(false, true);
  Siege board("", garrison);
  CHECK_FALSE(can_assault(board.war, board.besieger()));
  board.next_season();
  assault(board.war, board.besieger());
  board.fix(won ? Result::won : Result::lost, 0.1, 0.5);
  end_season(board.war);
  CHECK(board.battles->clashes.at(0).defender.strength() == 2.5 * (garrison == 0 ? 100 : 400));
  CHECK(board.besieger().points == 1755);
  CHECK(std::pair(board["F6"].owner, board["F6"].besieged) == std::pair(won ? kBlue : kRed, !won));
  CHECK(board.war.sides[kRed].points() == (won ? 0 : garrison / 2));
}

TEST_CASE("a sally or a relief that wins lifts the siege") {
  const bool sallies = GENERATE(false, true);
  const bool won = GENERATE(false, true);
  Siege board("", 700);
  board.own(kBlue, {"E6"});
  Army& relief = board.army(kRed, "F5", 600);
  board.next_season();
  sallies ? sally(board.war, board.garrison()) : march(board.war, relief, Position::at("F6"));
  board.fix(won ? Result::lost : Result::won);
  end_season(board.war);
  CHECK_FALSE(board.fought.at(0).is_assault);
  CHECK(board["F6"].besieged == !won);
  CHECK(board.garrison().inside == !won);
  CHECK(board.besieger().province == Position::at(won ? "E6" : "F6"));
  CHECK(relief.province == Position::at(won && !sallies ? "F6" : "F5"));
}

TEST_CASE("an army alone keeps a side in the war only if the rules say so") {
  const bool armies_count = GENERATE(false, true);
  Position board(armies_count ? "elimination.rule=no_settlements_or_armies" : "");
  board.army(kRed, "C3", 100);
  board.own(kNobody, {"A1", "F6"});
  end_season(board.war);
  CHECK(board.war.sides[kBlue].out);
  CHECK(board.war.sides[kRed].out == !armies_count);
  CHECK(leader(board.war) == (armies_count ? kRed : kNobody));
}

TEST_CASE("a place that loses its garrison gives in if empty ones do not resist") {
  Siege board("siege.empty_resists=false", 700);
  sally(board.war, board.garrison());
  board.fix(Result::won, 0, 1);
  end_season(board.war);
  CHECK(board["F6"].owner == kBlue);
}

TEST_CASE("each rule of elimination ends the war when it should") {
  const auto [rule, seasons] = GENERATE(std::tuple("no_settlements", 8), std::tuple("capital_lost", 4),
                                        std::tuple("no_settlements_or_armies", 8));
  Siege board(std::string("campaign.years=2 elimination.rule=") + rule, 0);
  for (end_season(board.war); !is_over(board.war); end_season(board.war)) begin_season(board.war);
  CHECK(board.war.round == seasons);
  CHECK(is_conquest(board.war) == (seasons < 8));
  CHECK(leader(board.war) == kBlue);
}

}  // namespace wargauge::test::of_warmaster
