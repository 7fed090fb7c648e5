#include <fmt/format.h>

#include <regex>

#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("run leads with the verdict and writes its files") {
  const Scratch scratch;
  const std::string out = succeed(
      scratch,
      R"("$W" run hott --campaigns 1e5 --no-report --set player.2.name==Rex --set battle.table=x.csv)");
  check_says(out, {"100,000 campaigns, seed 1", "The morale rules are harsh", "attrition model",
                   "battle.table is inactive", "=Rex", "65,536"});
  CHECK(out.find("landless") < out.find("brittle_rate"));
  CHECK(scratch.list("results/run-hott") == Strings{".wargauge-files", "repeat.txt", "resolved.toml",
                                                    "rounds.csv", "seats.csv", "summary.csv", "verdict.csv"});
  const Strings summary = split(scratch.read("results/run-hott/summary.csv"), '\n');
  REQUIRE(summary.size() == 1 + 2 * 31);
  CHECK(summary[0] == "variant,metric,estimate,std_error,ci_low,ci_high,campaigns");
  CHECK(summary[17] == "hott,rounds,6,0,6,6,100000");
  CHECK(summary[34] == "control,condition_after_loss,12,0,12,12,100000");
  check_says(scratch.read("results/run-hott/seats.csv"), {"\nhott,2,'=Rex,top_rate,0.2"});
  check_says(scratch.read("results/run-hott/rounds.csv"),
             {"\nhott,1,65536,12,0,12,12,12,12,12,4,0,3,", "\ncontrol,6,65536,12,"});
}

TEST_CASE("a measure with no cases has empty cells") {
  const Scratch scratch;
  succeed(scratch, R"("$W" run hott/club-night --campaigns 1 --no-control --csv-style semicolon --out o)");
  check_says(scratch.read("o/summary.csv"),
             {"\nhott/club-night;spiral_rate;;;;;1\n", ";rounds;2;;;;1\n", ";final_gini;0,"});
}

TEST_CASE("result files are identical on any threads and instruction set", "[release]") {
  const std::string options = GENERATE("--campaigns 70001",
                                       "--precision 0.006 --set players=7 --set targeting=best_odds --set "
                                       "player.1.skill=0.5 --set player.2.targeting=richest");
  const Scratch scratch;
  succeed(scratch, R"("$W" run hott --threads 1 --out first )" + options);
  for (const auto& [threads, simd] :
       {std::pair(2, "avx512"), std::pair(7, "avx2"), std::pair(2, "portable")}) {
    succeed(scratch,
            fmt::format(R"(LC_ALL=C.UTF-8 WARGAUGE_SIMD={} "$W" run hott --threads {} --out again {})", simd,
                        threads, options));
    CHECK(contents(scratch, "again") == contents(scratch, "first"));
  }
}

TEST_CASE("the version names the instruction set in use", "[release]") {
  check_says(succeed(Scratch(), R"(WARGAUGE_SIMD=portable "$W" --version)"), {"(portable)"});
}

TEST_CASE("the recorded command repeats a result", "[release]") {
  const std::string command = GENERATE(
      "run hott/compared --seed 18446744073709551615 --precision 0.02 --no-control --set players=3 --set "
      "player.1.skill=1",
      "battle hott --table --set morale.min=11 --csv-style semicolon",
      "compare hott hott/gentle hott --campaigns 999 --across years=1,2 --matters rounds=2",
      "sweep hott/gentle --vary years=1..4 --vary battle.momentum=0..0.1 --design lhs --points 5 --seed 4 "
      "--campaigns 99 --csv-style semicolon");
  const Scratch scratch;
  succeed(
      scratch,
      R"("$W" )" + command +
          R"sh( --out first; cd first; "$W" $(sed -n 's/^wargauge //p' repeat.txt) --out ../again; rm -f ../*/journal.sqlite)sh");
  CHECK(contents(scratch, "again") == contents(scratch, "first"));
}

TEST_CASE("bad input gets one message and status 2 before any play") {
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"run hott --set morale.victroy=1", "morale.victory"},
      {"run hott --set players=17", "from 2 to 16"},
      {"run hott --set morale.loss_scale=0,5", "decimal point"},
      {"run loop.toml", "loop"},
      {"run hot", "\"hott\""},
      {"run hott --out loop.toml/out", "cannot write"},
      {"run hott --set battle.model=table --set battle.table=gone.csv", "gone.csv"},
      {"run hott --set player.1.skill=5", "Player 1 has skill 5"},
      {"run hott --precision 0.1", "excludes"},
      {"run hott --seed -1", "--seed"},
      {"run hott --threads 0", "--threads"},
      {"run hott --csv-style tabs", "semicolon"},
      {"run hott --no-controll", "--no-control"},
      {"compare hott", "OTHER-RULES"},
      {"compare hott hott/gentle --across players=1,2", "from 2 to 16"},
      {"compare hott hott/gentle --across years=3,3", "twice"},
      {"compare hott hott/gentle --matters spirl_rate=0.1", "spiral_rate"},
      {"sweep hott", "nothing is varied"},
      {"sweep hott --vary years=1..3 --set years=2", "both varied and fixed"},
      {"sweep hott --vary years=1..3 --points 9", "lhs or sobol"},
      {"sweep hott --vary years=1..3 --design random", "lhs"},
      {"sweep hott --vary years=1..3 --time-limit 8", "8h"},
      {"sweep hott --vary years=1..3 --measure spirl_rate", "spiral_rate"},
      {"sweep hott --vary years=1..3 --out loop.toml/out", "cannot write"},
      {"sweep hott --vary battle.momentum=0..0.2:1e-7", "1,000,000"},
      {"sweep hott --vary morale.min=10..14 --vary years=1..3 --design sobol", "needs every combination"},
  }));
  const Scratch scratch;
  scratch.write("loop.toml", "extends = \"loop.toml\"");
  // Were it to play, it would take hours.
  const Ending ending = shell(scratch, R"(timeout 60 "$W" )" + arguments + " --campaigns 1e12");
  INFO(arguments);
  CHECK(ending.status == 2);
  CHECK(ending.out.empty());
  CHECK(split(ending.err, '\n').size() == 1);
  check_says(ending.err, {cause});
  CHECK(scratch.list() == Strings{"loop.toml"});
}

TEST_CASE("other mistakes on the command line are named") {
  const auto [command, cause] = GENERATE(table<std::string, std::string>({
      {R"("$W" run hott --campaigns 1.1e12)", "to 1000000000000"},
      {R"("$W" run hott --precision 0,01)", "decimal point"},
      {R"("$W" run hott --campaigns 100.000)", "no commas or points"},
      {R"("$W" run)", "RULES"},
      {R"("$W" rum hott)", "The nearest is run"},
      {R"("$W" run my rules.toml)", "quotes"},
      {R"("$W" replay hott --find spirl_rate)", "spiral_rate"},
      {R"(WARGAUGE_SIMD=sse "$W" run hott)", "WARGAUGE_SIMD"},
  }));
  const Ending ending = shell(Scratch(), command);
  CHECK(ending.status == 2);
  check_says(ending.err, {cause});
}

TEST_CASE("an interrupted or failed run spoils no earlier file", "[release]") {
  const Scratch scratch;
  succeed(scratch, R"("$W" run hott --campaigns 1000 --out o)");
  const Strings before = contents(scratch, "o");
  CHECK(
      shell(scratch, R"(timeout --preserve-status -s INT 1 "$W" run hott --campaigns 1e12 --out o)").status ==
      130);
  CHECK(contents(scratch, "o") == before);

  // Each file may be 5 KB: enough for summary.csv, but not for rounds.csv.
  const Ending full = shell(scratch, R"(ulimit -f 5; "$W" run hott --campaigns 100 --set years=50 --out o)");
  CHECK(full.status == 1);
  check_says(full.err, {"cannot write o/rounds.csv"});
  CHECK(contents(scratch, "o") == before);
}

TEST_CASE("battle will not write over the table that it reads") {
  const Scratch scratch;
  scratch.write("table.csv", varied_table());
  CHECK(shell(scratch,
              R"("$W" battle hott --set battle.model=table --set battle.table=table.csv --table --out .)")
            .status == 2);
  CHECK(scratch.read("table.csv") == varied_table());
}

TEST_CASE("a rule file is never written over with other rules") {
  const Scratch scratch;
  succeed(scratch, R"("$W" run hott --campaigns 9 --out o; "$W" run o/resolved.toml --campaigns 9 --out o)");
  const Strings before = contents(scratch, "o");
  CHECK(shell(scratch, R"("$W" run o/resolved.toml --set years=5 --out o)").status == 2);
  CHECK(contents(scratch, "o") == before);
}

TEST_CASE("battle and replay and rules answer their questions") {
  const Scratch scratch;
  check_says(succeed(scratch, R"("$W" battle hott --out o)"), {"the attacker wins 51.0%", "\n  12  70  66"});
  check_says(scratch.read("o/battle.csv"), {"\n12,6,0.6051"});
  check_says(succeed(scratch, R"("$W" replay hott --campaign 123456)"),
             {"campaign 123456, seed 1", prepare(hott_rules())->narrate(1, 123456)});
  check_says(succeed(scratch, R"("$W" replay hott --find elimination_rate)"), {"is now landless"});
  check_says(succeed(scratch, R"("$W" rules)"), {"hott/compared ", "hott/three-seasons "});
  succeed(scratch,
          R"("$W" rules hott/gentle > 'my rules.toml'; "$W" run 'my rules.toml' --campaigns 999 --out a
    "$W" run hott/gentle --set 'name=my rules' --set description= --campaigns 999 --out b)");
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
}

TEST_CASE("every example in the help runs", "[release]") {
  const Scratch scratch;
  scratch.write("games.csv", "attacker,defender,winner\nOrcs,Elves,Orcs\nElves,Orcs,draw\n");
  scratch.write("standings.csv", "player,morale,provinces\nOrcs,12,5\nElves,8,3\n");
  scratch.write("league.csv", "host,rival,for,against\nOrcs,Elves,2,1\nElves,Orcs,1,1\n");
  int examples = 0;
  for (const std::string command : {"", "run", "compare", "sweep", "export", "explain", "tune", "forecast",
                                    "replay", "battle", "fit", "rules"}) {
    const std::string help = succeed(scratch, R"("$W" )" + command + " --help");
    for (const std::string& line : split(help.substr(help.find("Examples:")), '\n')) {
      if (line.find("wargauge ") == std::string::npos) continue;
      succeed(scratch,
              std::regex_replace(line, std::regex("^ *wargauge"), R"(W=$$W "$$SOURCE/tests/cli/briefly")"));
      ++examples;
    }
  }
  CHECK(examples >= 20);
}

}  // namespace wargauge::test
