#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("sweep gives its plan then what matters most") {
  const Scratch scratch;
  const std::string out = unwrapped(succeed(
      scratch,
      R"("$W" sweep hott --vary morale.failed_attack=-4..0 --vary morale.heavy_from=11..13 --vary morale.nothing_to_cede=-2..0 --campaigns 2e4 --out o)"));
  check_says(
      out, {"A grid of 45 points, 20,000 campaigns each, seed 1.", "Skipped, for breaking a rule: 15 points.",
            "morale.heavy_from=13", "Expected time: about", "Done: 45 of 45 points, with 15 skipped.",
            "depends most on morale.failed_attack.", "The fitted surface explains 9"});
  CHECK(out.find("Expected time") < out.find("Done:"));
  const Strings rows = split(scratch.read("o/sweep.csv"), '\n');
  CHECK(rows.size() == 1 + 30 * (31 + 6));
  CHECK(rows[0] ==
        "point,morale.failed_attack,morale.heavy_from,morale.nothing_to_cede,metric,estimate,std_error,ci_"
        "low,ci_high,campaigns");
  CHECK(split(scratch.read("o/points.csv"), '\n').size() == 1 + 30);
  CHECK(split(scratch.read("o/skipped.csv"), '\n').size() == 1 + 15);

  succeed(
      scratch,
      R"("$W" run hott --set morale.failed_attack=-3 --set morale.heavy_from=12 --campaigns 2e4 --no-control --out r)");
  const Strings run = split(scratch.read("r/summary.csv"), '\n');
  for (std::size_t i = 1; i < run.size(); ++i)
    CHECK(std::ranges::count(rows, "12,-3,12,-2" + run[i].substr(4)) == 1);
}

TEST_CASE("a sobol sweep writes sensitivity indices", "[release]") {
  const Scratch scratch;
  check_says(
      unwrapped(succeed(
          scratch,
          R"("$W" sweep hott --vary morale.failed_attack --vary players=3..8 --design sobol --points 64 --campaigns 5000 --measure leader_holds_rate --out o)")),
      {"256 points (64 samples of 4)", "depends most on players.", "In all Alone"});
  const Strings rows = split(scratch.read("o/sensitivity.csv"), '\n');
  CHECK(rows.size() == 1 + 2 * (31 + 8));
  CHECK(rows[0] == "metric,parameter,first_order,first_low,first_high,total,total_low,total_high");
}

TEST_CASE("a grid shows a small effect beside a large one") {
  const Scratch scratch;
  check_says(
      unwrapped(succeed(
          scratch,
          R"("$W" sweep hott --vary morale.failed_attack=-4..0 --vary winter.flat=0,1 --campaigns 1e4 --measure one_defeat_brittle_rate)")),
      {"winter.flat 1% 0 to 1 takes off 2."});
}

TEST_CASE("a sweep does not rank a handful of points", "[release]") {
  const Scratch scratch;
  const auto sample = [&scratch](int points) {
    return unwrapped(succeed(
        scratch,
        fmt::format(
            R"("$W" sweep "$SOURCE/experiments/studies/hott-morale-and-winter.toml" --campaigns 5000 --points {0} --out {0})",
            points)));
  };
  check_says(sample(12), {"there are too few points to say why"});
  check_says(sample(50), {"With so few points for each parameter, the order is rough."});
}

TEST_CASE("a sweep does not rank luck", "[release]") {
  const Scratch scratch;
  check_says(
      unwrapped(succeed(
          scratch,
          R"("$W" sweep hott --vary player.1.skill=0..0.02:0.01 --vary players=5,6 --campaigns 300 --measure attacker_win_rate,rounds)")),
      {"The share of battles that the attacker wins varies little beside its error bars",
       "in seasons\" stays at 6."});
  CHECK(scratch.list("results") == Strings{"sweep-hott-player.1.skill-players"});
}

TEST_CASE("a sweep's files are identical on any threads and instruction set", "[release]") {
  const Scratch scratch;
  for (const auto& [threads, simd] : {std::pair(1, "avx512"), std::pair(5, "portable")}) {
    succeed(
        scratch,
        fmt::format(
            R"(WARGAUGE_SIMD={1} "$W" sweep hott --vary winter.flat=0..3 --vary morale.loss_scale=0.5..1.5 --design sobol --points 16 --campaigns 999 --threads {0} --out {0}; rm {0}/journal.sqlite)",
            threads, simd));
  }
  CHECK(contents(scratch, "1") == contents(scratch, "5"));
}

TEST_CASE("users' text in a sweep stays text") {
  const Scratch scratch;
  scratch.write("s.toml",
                "extends = \"hott\"\nname = \"x'); DROP TABLE points; --\"\n[vary]\nplayer.1.name = "
                "[\"=1+1\", \"O'Neil \\\"$(Rex)\\\"\"]");
  succeed(
      scratch,
      R"sh("$W" sweep s.toml --campaigns 9 --out o; cd o; eval "\"\$W\" $(sed -n 's/^wargauge //p' repeat.txt) --out ../again")sh");
  check_says(scratch.read("o/sweep.csv"),
             {"\n0,'=1+1,brittle_rate,", R"x(1,"O'Neil ""$(Rex)""",brittle_rate,)x"});
  CHECK(scratch.read("again/sweep.csv") == scratch.read("o/sweep.csv"));
}

TEST_CASE("every shipped study runs", "[release]") {
  const Scratch scratch;
  const std::string out = succeed(scratch, R"(for study in "$SOURCE"/experiments/studies/*.toml; do
      case $study in *house*) few="--set battle.samples=1" ;; *) few= ;; esac
      "$W" sweep "$study" $few --campaigns 64 --time-limit 0.5s; done)");
  CHECK(scratch.list("results").size() >= 4);
  CHECK(out.find("inactive") == std::string::npos);
}

}  // namespace wargauge::test
