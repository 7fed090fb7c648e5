// What the pages show is tested in web/tests/.
#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("with --no-report the results are the same, and a page that is there is called old") {
  const Scratch scratch;
  succeed(scratch,
          R"("$W" run hott --campaigns 100 --out a; "$W" run hott --campaigns 100 --out b --no-report)");
  CHECK(scratch.read("a/summary.csv") == scratch.read("b/summary.csv"));
  CHECK(scratch.list("a").size() == scratch.list("b").size() + 1);
  check_says(succeed(scratch, R"("$W" run hott --campaigns 200 --out a --no-report)"),
             {"not from this command: report.html"});
}

TEST_CASE("the CSV files are whole even if the page cannot be written, and no old page stays") {
  const Scratch scratch;
  succeed(scratch,
          R"("$W" run hott --campaigns 100 --out a; "$W" run hott --campaigns 200 --out b --no-report)");
  const Ending ending = shell(scratch, R"(ulimit -f 200; "$W" run hott --campaigns 200 --out a)");
  CHECK(ending.status == 1);
  check_says(ending.err, {"report.html"});
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
}

}  // namespace wargauge::test
