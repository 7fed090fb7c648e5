// A sweep is stopped in every way, and carried on.
#include <fmt/format.h>

#include "experiments/sweep/journal.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {

namespace {

constexpr const char* kSweep =
    R"("$W" sweep hott --vary morale.failed_attack=-4..0 --vary winter.flat=0..4 --vary morale.min=2..5 --vary morale.victory=1..3 --campaigns 3e4)";
constexpr std::uint64_t kPoints = 300;

// Waits until the journal in o/ has a point, or the last job has ended.
constexpr const char* kWaitForAPoint = R"(
  until "$W" export o --out peek >/dev/null 2>&1 && [ $(wc -l <peek/points.csv) -gt 1 ] || ! kill -0 $!; do sleep 0.05; done
)";

// It takes half a minute or more, even on a fast machine.
constexpr const char* kLongSweep =
    R"("$W" sweep hott --vary battle.momentum=0..0.1 --design lhs --points 5000 --campaigns 3e4 --threads 1 --out o)";

std::uint64_t points_in(const Scratch& scratch) {
  std::uint64_t count = 0;
  if (const auto journal = Journal::open(scratch.path("o/journal.sqlite")))
    journal->points()([&count](const Point&) { ++count; });
  return count;
}

void edit_journal(const Scratch& scratch, const std::string& statements) {
  Database(scratch.path("o/journal.sqlite"), true, {}).execute(statements);
}

// The sweep in o/ is finished, and compared with one that was never stopped.
void check_carries_on(const Scratch& scratch) {
  succeed(scratch, fmt::format("{0} --out o; {0} --out whole;  rm */journal.sqlite", kSweep));
  CHECK(contents(scratch, "o") == contents(scratch, "whole"));
}

}  // namespace

TEST_CASE("a sweep that is stopped again and again ends with the same bytes", "[release]") {
  const Scratch scratch;
  // The slowest instruction set makes it last.
  const std::string slowly = fmt::format("env WARGAUGE_SIMD=portable {} --threads 1 --out o", kSweep);
  for (const char* seconds : {"0.02", "0.1", "0.2", "0.35", "0.6"}) {
    CHECK(shell(scratch, fmt::format("timeout -s KILL {} {}", seconds, slowly)).status == 137);
  }
  CHECK(shell(scratch, fmt::format("{} & {} kill -9 $!; wait $!", slowly, kWaitForAPoint)).status == 137);
  const std::uint64_t after_kill = points_in(scratch);
  CHECK(after_kill > 0);

  const Ending interrupted =
      shell(scratch, fmt::format("{} >log & until grep -q Ctrl-C log || ! kill -0 $!; do sleep 0.02; done; "
                                 "sleep 0.2; kill -INT $!; wait $!",
                                 slowly));
  CHECK(interrupted.status == 130);
  check_says(scratch.read("log"), {fmt::format("Carrying on, with {} point", after_kill), "Interrupted",
                                   "the same command carries on"});
  CHECK(split(scratch.read("o/points.csv"), '\n').size() == 1 + points_in(scratch));

  check_says(succeed(scratch, slowly + " --time-limit 0.5s"), {"Stopped at the time limit"});
  CHECK(points_in(scratch) < kPoints);
  check_carries_on(scratch);
}

TEST_CASE("a sweep carries on after a kill in the middle of a save", "[release]") {
  const Scratch scratch;
  succeed(scratch, fmt::format("{} --out cut", kSweep));
  // With no cache, the changes reach the file before they are committed. A copy is then what a kill leaves.
  Database writer(scratch.path("cut/journal.sqlite"), false, {});
  writer.execute(
      "DELETE FROM points WHERE point >= 200; PRAGMA cache_size = 1; BEGIN; UPDATE points SET estimates = "
      "zeroblob(length(estimates))");
  succeed(scratch, "mkdir o torn; cp cut/journal.sqlite* o; cp cut/journal.sqlite torn");
  REQUIRE(Database(scratch.path("torn/journal.sqlite"), false, {})
              .whole("SELECT count(*) FROM points WHERE estimates = zeroblob(length(estimates))") > 0);
  CHECK(points_in(scratch) == 200);
  check_carries_on(scratch);
}

TEST_CASE("a sweep carries on after a full disk", "[release]") {
  // At 16 KB the journal cannot begin, at 100 it cannot grow, and at 780 only sweep.csv does not fit.
  const auto [kilobytes, file] = GENERATE(
      table<int, std::string>({{16, "journal.sqlite"}, {100, "journal.sqlite"}, {780, "sweep.csv"}}));
  const Scratch scratch;
  const Ending full = shell(scratch, fmt::format("ulimit -f {}; {} --out o", kilobytes, kSweep));
  CHECK(full.status == 1);
  check_says(full.err, {"cannot write o/" + file});
  CHECK((points_in(scratch) == kPoints) == (file == "sweep.csv"));
  check_carries_on(scratch);
}

TEST_CASE("a running sweep can be exported but not joined", "[release]") {
  const Scratch scratch;
  const Ending ending = shell(
      scratch,
      fmt::format("{0} & {1} {0} --replace; echo second $?; kill $!; wait $!", kLongSweep, kWaitForAPoint));
  CHECK(ending.status == 130);
  check_says(ending.out, {"second 2"});
  check_says(ending.err, {"o/journal.sqlite is in use by another process"});
  CHECK(split(scratch.read("peek/sweep.csv"), '\n').size() > 21);
  CHECK(scratch.read("o/sweep.csv").starts_with(scratch.read("peek/sweep.csv")));
}

TEST_CASE("another sweep's journal is named and left whole", "[release]") {
  const Scratch scratch;
  scratch.write("t.csv", varied_table());
  const std::string sweep = R"("$W" sweep hott --set battle.model=table --set battle.table=t.csv --out o )";
  const std::string usual = "--vary years=1..3 --campaigns 99";
  succeed(scratch, sweep + usual);
  const auto check_refused = [&](const std::string& options, const std::string& difference) {
    const Strings before = contents(scratch, "o");
    const Ending ending = shell(scratch, sweep + options);
    CHECK(ending.status == 2);
    check_says(ending.err, {difference, "wargauge export o"});
    CHECK(contents(scratch, "o") == before);
  };
  check_refused(usual + " --seed 2", "the seed is 1 there, but 2 here");
  check_refused(usual + " --set morale.victory=3", "morale.victory is 2 there, but 3 here");
  check_refused(usual + " --set player.2.skill=1", "player.2.skill");
  check_refused("--vary years=1..4 --campaigns 99", "1..3 there, but varied over 1..4 here");
  check_refused("--vary years=1..3 --campaigns 100", "99 campaigns there, but 100 campaigns here");
  check_refused(usual + " --design lhs --points 3", "the design is grid there");
  scratch.write("t.csv", varied_table() + "12,12,1,draw,0,0,safe,safe,held,0,0\n");
  check_refused(usual, "battle.table is a file with checksum");
  scratch.write("t.csv", varied_table());
  check_says(succeed(scratch, sweep + usual + " --threads 3 --set name=Other --set morale.victory=2"),
             {"has every point already"});
  JournalHeader older = Journal::open(scratch.path("o/journal.sqlite"))->header();
  older.identity["the engine signature"] = "older";
  std::filesystem::rename(scratch.path("o/journal.sqlite"), scratch.path("journal.sqlite"));
  Journal::begin(scratch.path("o/journal.sqlite"), older);
  check_refused(usual, "the engine signature is older there");
  std::filesystem::rename(scratch.path("journal.sqlite"), scratch.path("o/journal.sqlite"));

  const std::string first = scratch.read("o/sweep.csv");
  check_says(succeed(scratch, sweep + usual + R"( --seed 2 --replace; rm t.csv; "$W" export o/replaced-1)"),
             {"now in o/replaced-1"});
  CHECK(scratch.read("o/replaced-1/sweep.csv") == first);
  CHECK(scratch.read("o/sweep.csv") != first);
}

TEST_CASE("a file that is no journal of ours is refused and kept", "[release]") {
  const auto [spoil, cause] = GENERATE(table<std::string, std::string>({
      {"PRAGMA user_version = 3", "format version 3"},
      {"PRAGMA application_id = 1", "another program's"},
      {"UPDATE record SET name = '../elsewhere'; DELETE FROM spare_record", "damaged"},
      {"PRAGMA user_version = 1; UPDATE record SET name = '../elsewhere'; DELETE FROM spare_record",
       "damaged"},
      {"PRAGMA user_version = 1; DELETE FROM spare_about; ALTER TABLE points RENAME TO old; "
       "CREATE VIEW points AS WITH RECURSIVE endless AS "
       "(SELECT * FROM old UNION ALL SELECT * FROM endless) SELECT * FROM endless; DELETE FROM about WHERE "
       "name = 'checksum'",
       "damaged"},
      {"", "not a sweep's journal"},
  }));
  const Scratch scratch;
  const std::string sweep = R"("$W" sweep hott --vary years=1,2 --campaigns 9 --out o)";
  succeed(scratch, sweep);
  edit_journal(scratch, spoil);
  if (spoil.empty()) scratch.write("o/journal.sqlite", "Notes on Tuesday's game");
  const Strings before = contents(scratch, "o");
  for (const std::string& command : {sweep, std::string(R"("$W" export o)")}) {
    const Ending ending = shell(scratch, command);
    CHECK(ending.status == 2);
    check_says(ending.err, {cause});
    CHECK(contents(scratch, "o") == before);
  }
}

TEST_CASE("the sound points of a damaged journal are exported, and the sweep plays the others again") {
  const std::string spoil =
      GENERATE("truncate -s -100 o/journal.sqlite", "truncate -s -8192 o/journal.sqlite");
  const Scratch scratch;
  const std::string sweep =
      R"("$W" sweep hott --vary years=1..4 --vary winter.flat=0..9 --campaigns 500 --no-report)";
  succeed(scratch,
          fmt::format("{0} --out o; {0} --out whole; {1}; cp o/journal.sqlite spoilt", sweep, spoil));
  const Ending exported = shell(scratch, R"("$W" export o --out part)");
  CHECK(exported.status == 1);
  check_says(exported.err, {"o/journal.sqlite is damaged", "Only its sound points"});
  check_says(scratch.read("part/report.html"), {"is damaged"});
  const Strings part = split(scratch.read("part/points.csv"), '\n');
  const Strings whole = split(scratch.read("whole/points.csv"), '\n');
  CHECK(part.size() > 25);
  CHECK(part.size() < whole.size());
  for (const std::string& row : part) CHECK(std::ranges::count(whole, row) == 1);

  CHECK(shell(scratch, R"("$W" export o --no-report; mv o/replaced-1 earlier)").status == 0);
  CHECK(scratch.read("earlier/sweep.csv") == scratch.read("whole/sweep.csv"));

  check_says(
      unwrapped(succeed(scratch, sweep + " --out o")),
      {fmt::format("Its {} sound points are kept", part.size() - 1), "now in o/damaged-1", "Done: 40 of 40"});
  succeed(
      scratch,
      R"("$W" export o --no-report; cmp spoilt o/damaged-1/journal.sqlite; rm -r o/damaged-1 */journal.sqlite)");
  CHECK(contents(scratch, "o") == contents(scratch, "whole"));
}

TEST_CASE("a journal that another program switched to a write-ahead log is switched back", "[release]") {
  const std::string sweep = R"("$W" sweep hott --vary years=1,2 --campaigns 9 --no-report --out o)";
  const std::string command = GENERATE(true, false) ? sweep : R"("$W" export o)";
  const Scratch scratch;
  succeed(scratch, sweep);
  edit_journal(scratch, "PRAGMA journal_mode = WAL");
  const auto write_version = [&scratch] { return static_cast<int>(scratch.read("o/journal.sqlite").at(18)); };
  REQUIRE(write_version() == 2);
  succeed(scratch, command);
  CHECK(write_version() == 1);
}

// The fixture is never regenerated: it stands for the journals that users have.
TEST_CASE("a journal of format 1 exports and carries on") {
  const Scratch scratch;
  std::filesystem::create_directory(scratch.path("o"));
  edit_journal(scratch, read_source("tests/cli/journal-1.sql"));
  check_says(succeed(scratch, R"("$W" export o/journal.sqlite --csv-style semicolon)"),
             {"Done: 3 of 6 points, with 1 skipped"});
  check_says(scratch.read("o/sweep.csv"), {"\n0;11;0,5;rounds;6;0;6;6;1000\n"});
  check_says(
      succeed(
          scratch,
          R"sh(cd o; sweep=$(sed -n 's/^wargauge //p' repeat.txt); "$W" $sweep --out .; "$W" $sweep --out new)sh"),
      {"Carrying on, with 3 points done"});
  // It goes on with the measures that it began with.
  const Strings rows = split(scratch.read("o/sweep.csv"), '\n');
  const Strings fresh = split(scratch.read("o/new/sweep.csv"), '\n');
  CHECK(rows.size() == 1 + 4 * 21);
  for (const std::string& row : rows) CHECK(std::ranges::count(fresh, row) == 1);
}

#ifdef WARGAUGE_MPIRUN

namespace {

const std::string kLaunch = std::string("env ") + kMpiSettings + " " WARGAUGE_MPIRUN;

}  // namespace

TEST_CASE("three MPI ranks give the same bytes as one process") {
  const Scratch scratch;
  const std::string out = succeed(scratch, fmt::format("{} -n 3 {} --out o", kLaunch, kSweep));
  check_says(out, {"on 3 processes", "Done: 300 of 300"});
  CHECK(out.find("A grid of") == out.rfind("A grid of"));
  check_carries_on(scratch);
}

TEST_CASE("values with line breaks and tabs pass between MPI ranks") {
  const Scratch scratch;
  scratch.write("s.toml",
                "extends = 'hott'\nvary.formulas.winter = [\"local a = 1\\n\\treturn a\", '2', '3']");
  const std::string sweep = R"("$W" sweep s.toml --campaigns 999 --no-report)";
  succeed(scratch, fmt::format("{0} -n 2 {1} --out o; {1} --out alone", kLaunch, sweep));
  CHECK(scratch.read("o/sweep.csv") == scratch.read("alone/sweep.csv"));
}

TEST_CASE("a sweep carries on after an MPI rank is killed", "[release]") {
  const int rank = GENERATE(0, 2);
  const Scratch scratch;
  scratch.write("rank",
                R"(echo $$ >pid-${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; WARGAUGE_SIMD=portable exec "$@")");
  CHECK(shell(scratch,
              fmt::format("{} -n 3 bash rank {} --threads 1 --out o & {} kill -9 $(cat pid-{}); wait $!",
                          kLaunch, kSweep, kWaitForAPoint, rank))
            .status != 0);
  CHECK(points_in(scratch) > 0);
  CHECK(points_in(scratch) < kPoints);
  check_says(succeed(scratch, fmt::format("{} -n 3 {} --out o", kLaunch, kSweep)),
             {"Carrying on", "Done: 300 of 300"});
  check_carries_on(scratch);
}

TEST_CASE("MPI ranks that disagree on the sweep are refused") {
  const Scratch scratch;
  const Ending ending =
      shell(scratch, fmt::format("{0} -n 1 {1} --out o : -n 1 {1} --out o --seed 2", kLaunch, kSweep));
  CHECK(ending.status == 2);
  check_says(ending.err, {"on rank 1", "the seed is 1 there, but 2 here"});
  check_carries_on(scratch);
}

TEST_CASE("processes that MPI has not joined are refused") {
  const Ending ending = shell(Scratch(), fmt::format("{} SLURM_STEP_NUM_TASKS=3 {}", kMpiSettings, kSweep));
  CHECK(ending.status == 2);
  check_says(ending.err, {"MPI has not joined them"});
}

#else

TEST_CASE("a build without MPI says so to a launcher") {
  const Ending ending = shell(Scratch(), fmt::format("OMPI_COMM_WORLD_SIZE=3 {}", kSweep));
  CHECK(ending.status == 2);
  check_says(ending.err, {"built without MPI"});
}

#endif

}  // namespace wargauge::test
