// Users' text passes through our own formats unchanged.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiments/sweep/journal.hpp"
#include "io/toml.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("any formula survives the journal, the CSV files and repeat.txt", "[release]") {
  const Strings formulas = {"if provinces > 3 then return 4 end\nreturn 2",
                            "math.min(provinces, 3)",
                            "#\"a\\n\" + #'\"$HOME`;'",
                            "\tlocal a = 1 -- é,\r\nreturn a",
                            " 1 -- \\",
                            std::string("1 --\0\x1b", 6)};
  Strings written(formulas.size());
  std::ranges::transform(formulas, written.begin(), [](const std::string& text) { return to_toml(text); });
  const Scratch scratch;
  scratch.write("s.toml", fmt::format("extends = 'hott'\nyears = 2\nvary.formulas.winter = [{}]\n"
                                      R"(vary.player.1.name = ['"A', 'B, "the" C"'])",
                                      fmt::join(written, ", ")));
  check_says(succeed(scratch, R"("$W" sweep s.toml --campaigns 99 --out o; cd o; cp sweep.csv ..
    wargauge() { "$W" "$@" --out .; }; source <(tail -n 1 repeat.txt))"),
             {"Done: 12 of 12 points.", "end return 2  ", "has every point already"});
  CHECK(scratch.read("o/sweep.csv") == scratch.read("sweep.csv"));
  check_says(scratch.read("o/points.csv"),
             {"\n1,\"if provinces > 3 then return 4 end\nreturn 2\",\"B, \"\"the\"\" C\"\"\",",
              "\n2,\"math.min(provinces, 3)\",\"\"\"A\","});
  Journal::open(scratch.path("o/journal.sqlite"))->points()([&](const Point& point) {
    CHECK(to_text(point.values.front()) == formulas.at(point.number / 2));
  });
}

TEST_CASE("any text passes between ranks") {
  const Facts facts = {
      {"", "3:abc"}, {"a\tb", "one\ntwo\n"}, {"nothing", ""}, {"zero", std::string(1, '\0')}};
  CHECK(unpack_facts(pack(facts)) == facts);
}

TEST_CASE("rules repeat whatever their file is called") {
  const Scratch scratch;
  scratch.write("two\nlines.toml", "extends = 'hott'");
  succeed(scratch, R"("$W" run two*.toml --campaigns 9 --no-report --out o
    cd o; wargauge() { "$W" "$@" --no-report --out again; }; source repeat.txt)");
  CHECK(scratch.read("o/summary.csv") == scratch.read("o/again/summary.csv"));
}

}  // namespace wargauge::test
