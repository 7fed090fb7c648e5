#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("the README's first command says which remedy works", "[release]") {
  const std::string readme = read_source("README.md");
  const std::string command = split(readme.substr(readme.find("\n./wargauge ") + 12), '#').at(0);
  REQUIRE(command == "compare hott hott/compared hott/gentle  ");
  const Scratch scratch;
  check_says(unwrapped(succeed(scratch, R"("$W" )" + command)),
             {"hott/gentle is best for harshness", "hott/compared eases the harshness, but does not cure it.",
              "hott/gentle cures the harshness.", "real but small"});
  const std::string folder = "results/compare-hott";
  CHECK(scratch.list(folder) == Strings{".wargauge-files", "compare.csv", "repeat.txt", "report.html",
                                        "resolved-2.toml", "resolved-3.toml", "resolved.toml", "summary.csv",
                                        "verdict.csv"});
  const Strings rows = split(scratch.read(folder + "/compare.csv"), '\n');
  REQUIRE(rows.size() == 1 + 2 * (31 + 6));
  CHECK(rows[0] == "variant,baseline,metric,difference,std_error,ci_low,ci_high,p_value,p_adjusted,verdict");
  CHECK(rows[38].starts_with("hott/gentle,hott,brittle_rate,-0.11"));
  CHECK(rows[38].ends_with(",lower"));
}

TEST_CASE("compare reports each variant as run does") {
  const Scratch scratch;
  succeed(scratch, R"("$W" compare hott hott/gentle --set players=5 --campaigns 5001 --seed 3 --out c
    "$W" run hott/gentle --set players=5 --campaigns 5001 --seed 3 --no-control --out r)");
  const std::string alone = scratch.read("r/summary.csv");
  CHECK(scratch.read("c/summary.csv").ends_with(alone.substr(alone.find('\n'))));
}

TEST_CASE("compare notices rules too harsh for their own question") {
  const Scratch scratch;
  scratch.write("grim.toml", "extends = 'hott'\nmorale.start = 6\nmorale.max = 6");
  check_says(unwrapped(succeed(scratch, R"("$W" compare hott grim.toml --campaigns 1e4)")),
             {"The morale rules cannot be compared", "Players fight brittle 100", "up from 11."});
}

TEST_CASE("across says what holds and what flips", "[release]") {
  const Scratch scratch;
  check_says(
      unwrapped(succeed(
          scratch,
          R"("$W" compare hott hott/compared hott/gentle --across battle.momentum=0,0.1 --across measure.brittle=8 --campaigns 5e4 --out o)")),
      {"Across 6 sets of assumptions",
       "As written, hott/compared eases the harshness, but does not cure it. But with measure.brittle = 8, "
       "it",
       "What flips for hott/compared",
       "one_defeat_brittle_rate lower with measure.brittle = 8, it is higher"});
  const Strings rows = split(scratch.read("o/compare.csv"), '\n');
  CHECK(rows.size() == 1 + 6 * 2 * (31 + 6));
  CHECK(rows[0].ends_with(",verdict,battle.momentum,measure.brittle"));
  CHECK(rows[1].ends_with(",0.05,6"));
}

TEST_CASE("compare gives the same files on any threads", "[release]") {
  const Scratch scratch;
  for (const int threads : {1, 3})
    succeed(
        scratch,
        fmt::format(R"("$W" compare hott hott/compared --precision 0.005 --threads {0} --out {0})", threads));
  CHECK(contents(scratch, "1") == contents(scratch, "3"));
}

}  // namespace wargauge::test
