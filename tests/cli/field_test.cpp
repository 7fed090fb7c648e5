#include <fmt/format.h>

#include <regex>

#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

// The cells of the first row that begins so.
Strings row_of(const std::string& csv, const std::string& start) {
  for (const std::string& line : split(csv, '\n')) {
    if (line.starts_with(start)) return split(line, ',');
  }
  FAIL("no row begins with " << start);
  return {};
}

}  // namespace

TEST_CASE("the recorded field battle is unchanged") {
  const Scratch scratch;
  CHECK(succeed(scratch, "$W battle hott/field --narrate 3 --attacker raiders --defender undead") ==
        read_source("tests/cli/field-battle.txt"));
}

TEST_CASE("a diary's field battle can be watched, with the same winner", "[release]") {
  const Scratch scratch;
  const std::string rules =
      "hott/field --seed 4 --set battle.samples=1 --set provinces.terrain=forest,steppe --set years=1";
  const std::string diary = unwrapped(succeed(scratch, "$W replay " + rules + " --campaign 9"));
  const std::regex told(
      R"(\(breaks at (\d+) AP\) attacks .*? \(breaks at (\d+) AP\).*? field battle (\d+): (\S+) against (\S+), on (\S+) ground. Player \d loses (\d+) AP.*? loses (\d+) AP.*? Player \d (wins|beats off))");
  int battles = 0;
  for (std::sregex_iterator next(diary.begin(), diary.end(), told), end; next != end; ++next, ++battles) {
    const std::smatch& match = *next;
    const bool attacker_won = match[9] == "wins";
    check_says(unwrapped(succeed(scratch, fmt::format("$W battle {} --narrate {} --breaks {},{}", rules,
                                                      match.str(3), match.str(1), match.str(2)))),
               {"AP: " + match.str(4), "AP: " + match.str(5), "The ground is " + match.str(6),
                fmt::format("The {} wins, losing {} AP. The {} has lost {} AP",
                            attacker_won ? "attacker" : "defender", match.str(attacker_won ? 7 : 8),
                            attacker_won ? "defender" : "attacker", match.str(attacker_won ? 8 : 7))});
  }
  CHECK(battles == 6);
}

TEST_CASE("battle shows a matrix of the players' armies, the same on any threads", "[release]") {
  const Scratch scratch;
  const std::string command =
      "$W battle hott/field --set players=2 --set player.1.army=hoplites --set 'player.2.army=hordes "
      "general, 23 hordes' --set battle.samples=1 --table ";
  const std::string out = succeed(scratch, command + "--threads 1 --out one");
  succeed(scratch, command + "--threads 3 --out three");
  check_says(unwrapped(out), {"1 hoplites", "2 your list: hordes general, 23 hordes", "north edge"});
  const std::string matrix = scratch.read("one/matchups.csv");
  CHECK(split(matrix, '\n').size() == 1 + 4);
  CHECK(matrix == scratch.read("three/matchups.csv"));
  CHECK(scratch.read("one/battle.csv") == scratch.read("three/battle.csv"));
  succeed(scratch, "$W run hott --set battle.model=table --set battle.table=one/table.csv --campaigns 10");
}

TEST_CASE("worth follows a designer's own facts") {
  const Scratch scratch;
  scratch.write("facts.toml",
                "[troops.blades]\nv_foot = 12\nv_others = 12\n[troops.spears]\nmove = 0\nbad_move = 0\n");
  succeed(scratch,
          "$W battle hott/field --worth --set battle.facts=facts.toml --set battle.samples=2048 --out .");
  const std::string worth = scratch.read("worth.csv");
  CHECK(split(worth, '\n').size() == 1 + 2 * 22);
  CHECK(std::stod(row_of(worth, "blades,false")[6]) > 2 * std::stod(row_of(worth, "riders,false")[6]));
  CHECK(std::stod(row_of(worth, "blades,false")[6]) > 2);
}

TEST_CASE("every house rule is studied, and one that is given no effect shows none") {
  const Scratch scratch;
  scratch.write("facts.toml", "[house]\nslow_shooters = 300\n");
  succeed(scratch,
          "$W battle hott/field --house --set battle.facts=facts.toml --set battle.samples=1024 --out .");
  const std::string effects = scratch.read("house.csv");
  for (const Parameter& parameter : registry().find("hott")->schema()->parameters) {
    if (!parameter.key.starts_with("house.")) continue;
    INFO(parameter.key);
    const Strings row = row_of(effects, parameter.key + ",");
    CHECK((std::stod(row[7]) == 0) == (parameter.key == "house.slow_shooters"));
  }
  CHECK(std::stod(row_of(effects, "house.slow_shooters")[3]) == 0);
  CHECK(std::stod(row_of(effects, "house.grand_tactical")[6]) < 0);  // armies meet sooner
}

TEST_CASE("the printed facts are a facts file that changes nothing") {
  const Scratch scratch;
  succeed(scratch, R"($W battle hott --facts > facts.toml
      $W run hott/field --set battle.samples=1 --campaigns 100 --out built-in
      $W run hott/field --set battle.samples=1 --campaigns 100 --set battle.facts=facts.toml --out own)");
  CHECK(scratch.read("own/summary.csv") == scratch.read("built-in/summary.csv"));
}

TEST_CASE("a comparison across battle models names both") {
  const Scratch scratch;
  const std::string out = succeed(scratch,
                                  "$W compare hott hott/compared --across battle.model=attrition,field --set "
                                  "battle.samples=4096 --campaigns 20000 --out .");
  check_says(unwrapped(out), {"from the attrition model", "from the field model: 4,096"});
  CHECK(out.find("inactive") == std::string::npos);
  CHECK(scratch.read("compare.csv").find("lower,field") != std::string::npos);
}

TEST_CASE("what only the field model can show is refused for the others") {
  const Scratch scratch;
  for (const char* option : {"--narrate", "--worth", "--house"}) {
    const Ending ending = shell(scratch, std::string("$W battle warmaster ") + option);
    CHECK(ending.status == 2);
    check_says(ending.err, {option, "hott/field"});
  }
  check_says(shell(scratch, "$W battle hott/field --narrate --attacker 'knights general, 3 knights'").err,
             {"--attacker", "24 AP, but this has 8"});
}

TEST_CASE("battle names its ground, and the rule by which a designer's facts make a built-in list illegal",
          "[release]") {
  const Scratch scratch;
  check_says(
      succeed(
          scratch,
          R"("$W" battle hott/six-armies --set battle.samples=1 --set provinces.start=0 --set battle.terrain=fens)"),
      {"The armies meet on fens ground."});
  succeed(scratch, R"("$W" battle hott/field --set battle.samples=1 --set provinces.terrain=forest --out o)");
  CHECK(scratch.read("o/matchups.csv").find("arable") == std::string::npos);
  scratch.write("dear.toml", "[troops.knights]\ncost = 3");
  check_says(shell(scratch, R"("$W" run hott/six-armies --set battle.facts=dear.toml)").err,
             {"feudal-knights: by your facts, the list is illegal: an army has 24 AP"});
}

}  // namespace wargauge::test
