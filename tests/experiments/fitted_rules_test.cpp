#include "experiments/fitted_rules.hpp"

#include <cmath>

#include "experiments/load_rules.hpp"
#include "io/toml.hpp"
#include "models/battle/model.hpp"
#include "tests/reference/simulated_log.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// A fit, and the rules that `base` becomes with it.
struct Club {
  Club(const std::string& base, const std::string& csv, const FitOptions& options = {}) {
    const Scratch scratch;
    fit = fit_games(read_game_log(scratch.write("log.csv", csv)), options);
    file = fitted_rules(registry(), load_rules(registry(), base), "extends = " + to_toml(base), fit);
    rules = load_rules(registry(), scratch.write("fitted.toml", file.text));
  }

  double operator[](const std::string& key) const { return std::get<double>(rules.value(key)); }

  Fit fit;
  FittedRules file;
  Rules rules;
};

}  // namespace

TEST_CASE("every system plays with fitted rules", "[release]") {
  const reference::SimulatedLog log(5, 200, 1);
  for (const auto& system : registry().systems) {
    INFO(system->name());
    const Club club(system->name(), log.csv);
    CHECK_THAT(club["battle.attacker_edge"], WithinAbs(club.fit.terms.attacker_edge->estimate, 1e-4));
    CHECK(play(*prepare(club.rules), 4).campaigns() == 4);
    if (system->name() == "hott") continue;
    CHECK(club["battle.draw_rate"] == static_cast<double>(club.fit.log.attackers.draws) / 200);
    CHECK_THAT(club["battle.strength_exponent"], WithinAbs(club.fit.terms.strength->estimate, 1e-4));
  }
}

TEST_CASE("fitted rules seat as many of the keenest players as there is room for") {
  const std::string csv = reference::SimulatedLog(20, 100, 1).csv + "p00019,p00018,draw\n";
  const auto [base, room] =
      GENERATE(std::pair("hott", 16), std::pair("warmaster", 2), std::pair("blood-in-the-sand", 5));
  const Club club(base, csv);
  REQUIRE(club.rules.players() == room);
  const auto& players = club.fit.log.players;
  const auto keenest =
      std::ranges::max_element(players, {}, [](const LoggedPlayer& one) { return one.score.games(); });
  check_says(club.file.text,
             {"\nname = " + to_toml(keenest->name), "room for " + std::to_string(room) + " of the 20"});
  for (const LoggedPlayer& player : players) check_says(club.file.text, {player.name});
}

TEST_CASE("seated players keep the doubt about their skills, in any rules that have the key") {
  for (const char* base : {"hott", "warmaster", "recipe/league"}) {
    const Club club(base, reference::SimulatedLog(2, 30, 1).csv);
    REQUIRE(club.file.doubts_skills);
    CHECK_THAT(club["player.2.skill_doubt"], WithinAbs(club.fit.skill_doubts()[1], 1e-4));
  }
}

TEST_CASE("the edge of whoever is named first is not the attacker's") {
  const Club club("hott", "p1,p2,result,count\nA,B,W,9\nB,A,W,9\nA,B,L,4\n");
  CHECK(club["battle.attacker_edge"] == std::get<double>(hott_rules().value("battle.attacker_edge")));
  check_says(club.file.text, {"is not known to be the attacker"});
}

TEST_CASE("the members of a league get the fitted spread of skill") {
  const Club club("total-war", reference::SimulatedLog(20, 400, 1).csv);
  CHECK_THAT(club["members.skill_sd"], WithinAbs(club.fit.skill_spread(), 1e-4));
  CHECK_FALSE(club.rules.has_roster());
}

TEST_CASE("seats that the rules name keep their settings and gain a skill") {
  const Scratch scratch;
  const std::string base = scratch.write("club.toml",
                                         "extends = 'hott'\n[[player]]\nname = 'Men'\nskill = "
                                         "0.25\n[[player]]\nname = 'ORCS'\ntargeting = 'weakest'");
  const Club club(base, "attacker,defender,winner,count\nOrcs,Elves,Orcs,4\nOrcs,Elves,Elves,1\n",
                  {std::nullopt, false});
  CHECK(club["player.1.skill"] == 0.25);
  CHECK_THAT(club["player.2.skill"], WithinAbs(std::log(2), 1e-4));
  CHECK(club.rules.value("player.2.targeting") == Value("weakest"));
  check_says(club.file.text, {"no games for Men", "no seat for Elves"});
}

TEST_CASE("the attrition model plays a fitted gap that its usual stronghold risk forbids") {
  const Club club("hott", "attacker,defender,winner,count\nA,B,A,500\nA,B,B,1\n", {std::nullopt, false});
  const double gap = club["player.2.skill"] - club["player.1.skill"];
  const auto odds_under = [](const Rules& rules, double lead) {
    const auto chances =
        battle::winning_chances(battle::make_attrition(battle::fields().read(rules))->duel(lead)({12, 12}));
    return chances[0] / chances[1];
  };
  check_says(refusal([&] { odds_under(hott_rules(), gap); }), {"battle.stronghold_risk"});
  CHECK_THAT(odds_under(club.rules, gap) / odds_under(club.rules, 0), WithinAbs(1.0 / 500, 1e-6));
  check_says(club.file.text, {"battle.stronghold_risk is lowered"});
}

TEST_CASE("a fitted figure outside its valid range is brought inside, with a note") {
  const std::string csv =
      "attacker,defender,winner,count,attacker_strength,defender_strength\n"
      "A,B,A,1e9\nA,B,B,100\nB,A,B,1e4\nB,A,A,1e8\nA,B,A,1e8,2,1\nA,B,B,1e3,2,1\n";
  const Club club("warmaster", csv);
  CHECK(club["player.1.skill"] == 5);
  CHECK(club["battle.attacker_edge"] == 3);
  CHECK(club["battle.strength_exponent"] == 0);
  CHECK(club.file.notes.size() == 4);
  CHECK(play(*prepare(Club("hott", csv).rules), 4).campaigns() == 4);
}

}  // namespace wargauge::test
