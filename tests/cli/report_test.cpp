// What the pages show is tested in web/tests/.
#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("with --no-report the results are the same, and no old page stays", "[release]") {
  const Scratch scratch;
  succeed(scratch,
          R"("$W" run hott --campaigns 100 --out a; "$W" run hott --campaigns 100 --out b --no-report)");
  CHECK(scratch.read("a/summary.csv") == scratch.read("b/summary.csv"));
  CHECK(scratch.list("a").size() == scratch.list("b").size() + 1);
  check_says(succeed(scratch, R"("$W" run hott --campaigns 100 --out a --no-report)"),
             {"Removed, as an earlier command's: report.html"});
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
}

TEST_CASE("if the page cannot be written, the earlier results stay whole") {
  const Scratch scratch;
  succeed(scratch, R"("$W" run hott --campaigns 100 --out a; cp -r a b)");
  const Ending ending = shell(scratch, R"(ulimit -f 200; "$W" run hott --campaigns 200 --out a)");
  CHECK(ending.status == 1);
  check_says(ending.err, {"report.html"});
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
}

}  // namespace wargauge::test
