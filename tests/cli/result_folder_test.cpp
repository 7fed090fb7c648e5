// A folder holds one command's whole set of results, and whatever is the user's own.
#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

constexpr const char* kQuickRun = R"("$W" run hott --set years=1 --campaigns 99)";
constexpr const char* kQuickTune =
    R"("$W" tune hott --set years=2 --vary morale.failed_attack --campaigns 999 --no-report --out o)";

}  // namespace

TEST_CASE("a command leaves nothing of the one before it", "[release]") {
  const std::string before =
      GENERATE("compare hott hott/gentle --campaigns 99", "battle hott --set morale.min=12 --table",
               "fit \"$SOURCE/examples/games.csv\"",
               "run \"$SOURCE/experiments/scripts/tug-of-war.lua\" --campaigns 9");
  const Scratch scratch;
  check_says(succeed(scratch,
                     fmt::format(R"("$W" {0} --out o; {1} --no-report --out o; {1} --no-report --out fresh)",
                                 before, kQuickRun)),
             {"Removed, as an earlier command's: "});
  if (const bool is_battle = before.starts_with("battle"); is_battle || before.starts_with("fit")) {
    CHECK(scratch.list("o/replaced-1") == Strings{is_battle ? "table.csv" : "fitted.toml"});
    std::filesystem::remove_all(scratch.path("o/replaced-1"));
  }
  CHECK(contents(scratch, "o") == contents(scratch, "fresh"));
}

TEST_CASE("a tune that finds nothing leaves no tuned rules", "[release]") {
  const Scratch scratch;
  const std::string found = fmt::format("{} --goal 'one_defeat_brittle_rate<12%'", kQuickTune);
  const std::string hopeless = fmt::format("{} --goal 'repeat_loss_rate<1%'", kQuickTune);
  CHECK(shell(scratch, found + " && test -f o/tuned.toml && " + hopeless).status == 1);
  CHECK(scratch.list("o") ==
        Strings{".wargauge-files", "repeat.txt", "replaced-1", "resolved.toml", "tune.csv"});

  check_says(shell(scratch, found + "; echo '# mine' >>o/tuned.toml; " + hopeless).out,
             {"Moved to o/replaced-2"});
  CHECK_FALSE(std::filesystem::exists(scratch.path("o/tuned.toml")));
  check_says(scratch.read("o/replaced-2/tuned.toml"), {"# mine"});
}

TEST_CASE("a command keeps what it reads, what the user wrote or changed, and any journal", "[release]") {
  const Scratch scratch;
  scratch.write("o/table.csv", "mine");
  check_says(
      succeed(scratch,
              R"("$W" sweep hott --vary years=1,2 --campaigns 9 --no-report --out o; echo mine >>o/points.csv
    "$W" fit "$SOURCE/examples/games.csv" --no-report --out o; "$W" run o/fitted.toml --campaigns 9 --no-report --out o)"),
      {"Also there, but not from this command: fitted.toml, journal.sqlite, points.csv, table.csv"});
  CHECK(scratch.list("o") == Strings{".journal.lock", ".wargauge-files", "fitted.toml", "journal.sqlite",
                                     "points.csv", "repeat.txt", "resolved.toml", "rounds.csv", "seats.csv",
                                     "summary.csv", "table.csv", "verdict.csv"});
}

TEST_CASE("results from 1.0.0, which came with no list, are moved aside") {
  const Scratch scratch;
  scratch.write("o/points.csv", "mine");
  succeed(scratch, fmt::format(R"("$W" compare hott hott/gentle --campaigns 99 --no-report --out o
    rm o/.wargauge-files; {} --no-report --out o)",
                               kQuickRun));
  CHECK(scratch.list("o/replaced-1") == Strings{"compare.csv", "resolved-2.toml"});
  CHECK(scratch.read("o/points.csv") == "mine");
}

TEST_CASE("Ctrl-C during the report leaves the earlier results whole", "[release]") {
  const Scratch scratch;
  scratch.write("slow.lua", "function play(c) for i = 1, 1e7 do end c:end_round { holdings = { 1, 1 } } end");
  succeed(scratch, fmt::format("{} --out o", kQuickRun));
  const Strings before = contents(scratch, "o");
  // On a terminal, it says when play is over. The report then plays the campaigns again, to find a story.
  shell(scratch, R"sh(
    script -qfec "echo \$\$ >pid; exec '$W' run slow.lua --set players=2 --campaigns 9 --no-control --out o" log >/dev/null &
    until grep -qs 'Writing the files' log || ! kill -0 $!; do sleep 0.01; done; sleep 0.05; kill -TERM $(cat pid); wait)sh");
  check_says(scratch.read("log"), {"interrupted"});
  CHECK(contents(scratch, "o") == before);
}

TEST_CASE("results are written though nobody reads what is printed", "[release]") {
  const std::string command = GENERATE("sweep hott --vary years=1,2", "run hott");
  const Scratch scratch;
  succeed(scratch, fmt::format(R"(set -o pipefail; "$W" {0} --campaigns 99 --out o | true
    "$W" {0} --campaigns 99 --out read; rm -f */journal.sqlite)",
                               command));
  CHECK(contents(scratch, "o") == contents(scratch, "read"));
}

}  // namespace wargauge::test
