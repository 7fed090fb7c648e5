#include "io/output_folder.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("a failed write leaves every earlier file as it was") {
  const Scratch scratch;
  const OutputFolder folder(scratch.path("a/b"));
  scratch.write("a/b/one.csv", "old");
  {
    PendingFiles files(folder);
    files.append("one.csv", "new");
    CHECK_THROWS_AS(files.append(std::string(300, 'x'), "a name too long"), std::system_error);
  }
  CHECK(scratch.list("a/b") == Strings{"one.csv"});
  CHECK(scratch.read("a/b/one.csv") == "old");
}

TEST_CASE("a file that loses its beginning is an error") {
  const Scratch scratch;
  PendingFiles files(OutputFolder(scratch.path("o")));
  files.append("one.csv", "header");
  std::filesystem::remove(scratch.path("o/" + scratch.list("o").at(0)));
  CHECK_THROWS_AS(files.append("one.csv", "row"), std::system_error);
}

TEST_CASE("an output folder refuses what it could not or should not write") {
  const Scratch scratch;
  const std::string table = scratch.write("table.csv", "precious");
  scratch.write("summary.csv/inside", "");
  check_says(refusal([&] { OutputFolder{table + "/out"}; }), {"cannot write results", "table.csv/out"});
  check_says(refusal([] { OutputFolder{""}; }), {"cannot write results"});
  check_says(refusal([&] { OutputFolder{scratch.path(std::string(300, 'x'))}; }), {"too long"});
  const OutputFolder folder(scratch.path());
  check_says(refusal([&] { folder.check_target("summary.csv", {}); }), {"a folder has that name"});
  check_says(refusal([&] { folder.check_target("table.csv", {table}); }), {"read from that file"});
  CHECK_NOTHROW(folder.check_target("table.csv", {}));
}

}  // namespace wargauge::test
