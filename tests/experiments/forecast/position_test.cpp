#include <fmt/ranges.h>

#include "experiments/compare.hpp"
#include "experiments/exploit/choices.hpp"
#include "tests/experiments/forecast/leagues.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

constexpr const char* kNamedThree = "player = [{ name = 'Ash' }, { name = 'Birch' }, { name = 'Cedar' }]\n";

std::string notes_on(const TakenPosition& position) {
  return fmt::format("{}; {}", fmt::join(position.cautions, "; "), fmt::join(position.notes, "; "));
}

}  // namespace

TEST_CASE("standings as people keep them give the same position as a clean table") {
  const Rules rules = point_league("rounds=9", kNamedThree);
  const std::string clean =
      position_file(position_from(rules, "player,points\nAsh,2.5\nBirch,1\nCedar,0", 3).rules);
  const std::string table =
      GENERATE("Winter league\n\nPos;Name;P;Pts\n1;ash;3;2,5\n\n2;BIRCH ;3;1\n3;Cedar;2;0\n;Total;8;3,5\n",
               "Coach,Week,W,Total Points\nAsh,3,,2.5\nBirch,3,,1\nCedar,3,,0\nAverage,3,,1.2\n,9,,3.5\nLast "
               "updated in May",
               "Team\tPlayed\tPoints\tNotes\r\nCedar\t3\t0\tnew\r\nAsh\t3\t2½\t\r\nBirch\t3\t1\t\r\n",
               "| Player | Games played | start.points |\n|---|---|---|\n| Ash | 3 | 2.5 |\n| Birch | 3 | 1 "
               "|\n| Cedar | 3 | 0 |\n",
               "\xEF\xBB\xBFTeam,Player,Round,Points\nOrcs,Ash,3,2.5\nElves,Birch,3,1\nMen,Cedar,3,0");
  CAPTURE(table);
  const TakenPosition position = position_from(rules, table);
  CHECK(position_file(position.rules) == clean);
  check_says(notes_on(position), {"3 rounds have been played"});
}

TEST_CASE("if the rules name nobody, the rows are the seats") {
  const TakenPosition position =
      position_from(point_league("players=8"), "Player,W,L,Pts,Army\nBo,2,0,2,x\nAl,1,1,,y\nCy,0,2,0,z");
  CHECK(prepare(position.rules)->shape().players == Strings{"Bo", "Al", "Cy"});
  CHECK(to_number(position.rules.value("player.1.start.wins")) == 2);
  CHECK(to_number(position.rules.value("start.round")) == 2);
  check_says(notes_on(position),
             {"written for 8 players", "pts is empty for Al", "no use of the column army"});

  const Rules numbered =
      position_from(point_league("players=2 rounds=5"), "player,points\nPlayer 2,1\nPlayer 1,0", 1).rules;
  CHECK(to_number(numbered.value("player.2.start.points")) == 1);
}

TEST_CASE("a new table takes the place of last week's, and games in hand are noted") {
  const Rules before = position_from(point_league("rounds=9", kNamedThree),
                                     "player,points,wins,dropped\nAsh,2,2,\nBirch,1,1,\nCedar,0,0,yes", 2)
                           .rules;
  const TakenPosition after = position_from(before, "player,played,points\nAsh,4,3\nBirch,4,3\nCedar,1,0");
  CHECK(after.rules.value("player.1.start.wins") == Value(kNone));
  CHECK(after.rules.value("player.3.start.left") == Value(true));
  check_says(notes_on(after), {"Cedar (1) has had fewer games than the 4 rounds played"});
}

TEST_CASE("a row for the ghost is no player's, unless the rules have no ghost") {
  const TakenPosition hott = position_from(hott_rules(), "player,morale\nAl,9\nBo,8\nGhost,12\nCy,7", 1);
  CHECK(hott.rules.players() == 3);
  check_says(notes_on(hott), {R"("Ghost" is not taken for a player)"});
  CHECK(position_from(point_league("players=2"), "player,points\nAl,1\nGhost,0\nCy,0", 1).rules.players() ==
        3);
}

TEST_CASE("a player's record is missed only by rules that mention it") {
  const auto cautions = [](const std::string& more) {
    return position_from(point_league("players=2 rounds=5", more), "player,points\nAl,1\nBo,0", 1).cautions;
  };
  CHECK(cautions("").empty());
  check_says(cautions("battle.edge = 'streak'").at(0), {"no column for streak"});
}

TEST_CASE("from a position, the games that may be thrown are those to come") {
  const Rules rules =
      position_from(point_league("rounds=9", kNamedThree), "player,points\nAsh,2\nBirch,1\nCedar,0", 4).rules;
  CHECK(choices_to_try(rules, {}).at(0).values == std::vector<Value>{0, 5, 6, 7});
}

TEST_CASE("a table that cannot be taken is refused with its cause") {
  const auto [table, played, cause] = GENERATE(Catch::Generators::table<std::string, int, std::string>({
      {"who,points\nAsh,1", 1, "must be headed player"},
      {"player,points\n", 1, "no players"},
      {"player,points\nAsh,1\nBirch,0", 1, "no row for Cedar"},
      {"player,points\nAsh,1\nBirch,0\nCeder,0", 1, "no player called Ceder"},
      {"player,points\nAsh,1\nBirch,0\nash,0", 1, "table.csv:4: ash has a row already"},
      {"player,points\nAsh,1\nBirch,two\nCedar,0", 1, "table.csv:3: points must be a number"},
      {"player,points\nAsh,1\nBirch\nCedar,0", 1, "line 3 lacks a name or any figures"},
      {"player,w,l,p\nAsh,1,0,3\nBirch,0,1,0\nCedar,0,0,0", 1, "If p is that, head it points"},
      {"player,goals,cards\nAsh,1,1\nBirch,0,0\nCedar,0,0", 1, "none of its columns"},
      {"player,pionts,w\nAsh,1,1\nBirch,0,0\nCedar,0,0", 1, "meant to be points"},
      {"player,points,left\nAsh,1,\nBirch,0,perhaps\nCedar,0,", 1, "left must be yes, no or empty"},
      {"player,points\nAsh,1\nBirch,0\nCedar,0", 9, "nothing left to play"},
  }));
  check_says(refusal([&, text = table, rounds = played] {
               position_from(point_league("rounds=9", kNamedThree), text, rounds);
             }),
             {cause});
}

TEST_CASE("a game on a map says what it cannot start from") {
  const std::string name = GENERATE("warmaster", "blood-in-the-sand", "total-war");
  const Rules rules = load_rules(registry(), name);
  REQUIRE_FALSE(rules.schema->start_limits.empty());
  check_says(refusal([&] { position_from(rules, "player,land\nA,3\nB,4", 1); }),
             {"none of its columns (land)", rules.schema->start_limits});
}

TEST_CASE("rules that are compared with a position start from it too") {
  const Scratch scratch;
  const std::string position = scratch.write(
      "position.toml",
      position_file(
          position_from(hott_rules(), "player,morale,provinces\nA,12,8\nB,4,1\nC,9,2\nD,12,5", 3).rules));
  const std::string by_hand = scratch.write("by-hand.toml", "extends = 'position.toml'\nwinter.flat = 3");
  const std::vector<Rules> variants = load_variants(
      registry(), {position, scratch.write("kind.toml", "extends = 'hott'\nwinter.flat = 3"), by_hand}, {});
  CHECK(play(*prepare(variants[1]), 300) == play(*prepare(variants[2]), 300));
  CHECK(has_shared_position(variants[1]));
  CHECK(has_shared_position(load_variants(registry(), {"hott/gentle", position}, {}).front()));
  CHECK_FALSE(has_shared_position(variants[2]));
  check_says(refusal([&] {
               load_variants(registry(), {position, "hott/club-night"}, {});
             }),
             {"cannot start from the same position", "nothing left to play"});
}

TEST_CASE("forecast repeats its files, and every command takes its position.toml", "[release]") {
  const Scratch scratch;
  scratch.write("table.csv", "player,morale,provinces\n=Ann,12,8\nBo,4,1\nCy,9,2\nDi,12,5\n");
  check_says(
      unwrapped(succeed(
          scratch, R"("$W" forecast hott --standings table.csv --played 3 --campaigns 5000 --out first)")),
      {"=Ann is very likely to win", "from the end of season 3", "run first/position.toml"});
  check_says(scratch.read("first/forecast.csv"), {"player,place,chance,std_error\n'=Ann,1,0."});
  succeed(scratch, R"(cd first; eval "$(sed -n 's/^[^#]*wargauge /"$W" /p' repeat.txt) --out ../again")");
  for (const std::string name : {"forecast.csv", "position.toml"})
    CHECK(scratch.read("again/" + name) == scratch.read("first/" + name));
  for (const char* command :
       {"run {} --campaigns 500", "compare {} hott/gentle --campaigns 500", "explain {} --campaigns 500",
        "replay {}", "sweep {} --vary years=3,4 --campaigns 500",
        "tune {} --vary years=3..9 --goal 'win_rate@1<0.8' --goal 'hopeless_rate<0.9' --campaigns 5000",
        "forecast {} --standings table.csv --played 4 --campaigns 500", "rules {}"})
    succeed(scratch, R"("$W" )" + fmt::format(fmt::runtime(command), "again/position.toml"));
  check_says(scratch.read("results/run-position/rounds.csv"), {"under way\",4,500,"});
}

}  // namespace wargauge::test
