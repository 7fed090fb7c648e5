#include "tests/reference/simulated_log.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

constexpr const char* kLog =
    "attacker,defender,winner,count\n=1+1,\"Jötnar \"\"\\\",attacker,30\n=1+1,\"Jötnar \"\"\\\",defender,10\n"
    "\"Jötnar \"\"\\\",=1+1,attacker,20\n\"Jötnar \"\"\\\",=1+1,defender,20\n";

}  // namespace

TEST_CASE("fit explains a log, and leaves rules that can be run, extended or pasted", "[release]") {
  const Scratch scratch;
  scratch.write("log.csv", kLog);
  // The attacker's odds are 3 and 1, so the edge and the gap in skill are both ln(3) / 2.
  check_says(
      unwrapped(succeed(scratch, R"("$W" fit log.csv --prior-sd none --no-report)")),
      {"80 games among 2 players.", "Attacking is an advantage.", "the attacker wins 63% (52 to 74%)",
       "There were no draws.", "=1+1 50 0 30 +0.27 ±0.24", "wargauge run results/fit-log/fitted.toml"});
  CHECK(scratch.list("results/fit-log") ==
        Strings{".wargauge-files", "fit.csv", "fitted.toml", "repeat.txt", "resolved-log.txt"});
  check_says(scratch.read("results/fit-log/fit.csv"),
             {"term,estimate,std_error\nskill:=1+1,0.27465307", "\nattacker_edge,0.54930614"});

  succeed(scratch, R"(cp results/fit-log/fitted.toml .
    echo 'extends = "fitted.toml"' >extended.toml
    (echo 'extends = "hott/gentle"'; cat fitted.toml) >below.toml
    (printf 'extends = "warmaster"\n[measure]\n'; sed '1,/^system/d' fitted.toml) >pasted.toml)");
  for (const std::string name : {"fitted", "extended", "below", "pasted"}) {
    succeed(scratch, R"("$W" run --campaigns 8 --out o )" + name + ".toml");
    check_says(scratch.read("o/resolved.toml"),
               {"attacker_edge = 0.5493\n", "skill = -0.2747\n", R"(name = "Jötnar \"\\")"});
  }
}

TEST_CASE("a fit repeats from its own folder on any threads, after the log has changed") {
  const Scratch scratch;
  scratch.write("utf8.csv", reference::SimulatedLog(40, 300, 1).csv);
  scratch.write("our rules.toml", "extends = 'script'");
  succeed(scratch, R"(iconv -f utf-8 -t utf-16 utf8.csv >log.txt
    "$W" fit log.txt --encoding utf-16 --rules 'our rules.toml' --prior-sd 0.5 --no-attacker-edge --csv-style semicolon --threads 2 --out a
    rm log.txt; cd a; wargauge() { "$W" "$@" --threads 1 --out ../b; }; . ./repeat.txt)");
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
  CHECK(scratch.read("a/fit.csv").starts_with("term;estimate;std_error\n"));
}

TEST_CASE("a fit repeats with the columns that it was told to read") {
  const Scratch scratch;
  scratch.write("log.csv", "Our man,Theirs,k1,k2\nAsh,Birch,3,1\nBirch,Ash,2,2\n");
  check_says(unwrapped(succeed(
                 scratch, R"("$W" fit log.csv --players 'our man,THEIRS' --scores k1,k2 --no-report --out a
    cd a; wargauge() { "$W" "$@" --no-report --out ../b; }; . ./repeat.txt)")),
             {"from the columns our_man and theirs", "scores are read from k1 and k2"});
  CHECK(scratch.read("a/fit.csv") == scratch.read("b/fit.csv"));
  check_says(shell(scratch, R"("$W" fit log.csv --players k1)").err, {"two headings"});
}

TEST_CASE("fit refuses bad input, and never writes over what it reads") {
  const Scratch scratch;
  scratch.write("fit.csv", kLog);
  scratch.write("fitted.toml", "extends = 'hott'");
  scratch.write("log.csv", kLog);
  scratch.write("old.csv", "attacker,defender,winner\nJ\xF6tnar,Orcs,draw\n");
  const auto [options, cause] = GENERATE(
      std::pair("fit.csv --out .", "read from that file"),
      std::pair("log.csv --rules fitted.toml --out .", "read from that file"),
      std::pair("log.csv --prior-sd 0", "none"), std::pair("absent.csv", "cannot read absent.csv"),
      std::pair("old.csv", "--encoding"), std::pair("log.csv --encoding runes", "no encoding is called"));
  const Ending ending = shell(scratch, std::string(R"("$W" fit )") + options);
  CHECK(ending.status == 2);
  check_says(ending.err, {cause});
  CHECK(scratch.list().size() == 4);
  CHECK(scratch.read("fit.csv") == kLog);
}

TEST_CASE("an encoding reaches battle tables and rosters, and stays with the results", "[release]") {
  const Scratch scratch;
  scratch.write("table.csv", varied_table());
  scratch.write("roster.csv", "name,faction\nJ\xF6tunn,1\nOrc,2\n");
  const std::string table =
      R"("$W" run hott --campaigns 100 --set battle.model=table --set years=1 --set battle.table=)";
  succeed(
      scratch,
      "iconv -f utf-8 -t utf-16 table.csv >wide.txt\n" + table + "table.csv --out a\n" + table +
          R"(wide.txt --encoding utf-16 --out b; cd b; wargauge() { "$W" "$@" --out ../c; }; . ./repeat.txt)");
  CHECK(scratch.read("a/summary.csv") == scratch.read("b/summary.csv"));
  CHECK(scratch.read("a/summary.csv") == scratch.read("c/summary.csv"));
  check_says(shell(scratch, table + "wide.txt").err, {"wide.txt:1: this is not UTF-8", "--encoding"});

  const std::string league = R"("$W" replay total-war --set players=2 --set members.file=roster.csv)";
  check_says(shell(scratch, league).err, {"roster.csv:2: this is not UTF-8", "--encoding"});
  check_says(succeed(scratch, league + " --encoding windows-1252"), {"Jötunn"});
  check_says(shell(scratch, R"("$W" run warmaster --encoding utf-16)").err, {"read no CSV file"});
}

}  // namespace wargauge::test
