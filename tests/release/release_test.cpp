// README.md in this folder says what is kept here.
#include <fmt/format.h>

#include "experiments/sweep/journal.hpp"
#include "tests/release/recorded.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

// By name.
std::map<std::string, std::string> recorded_commands(const std::string& file) {
  std::map<std::string, std::string> commands;
  for (const std::string& line : split(read_source(fmt::format("{}/{}", kReleased, file)), '\n')) {
    const Strings words = split(line, ' ');
    std::string& command = commands[words.front()] = R"("$W")";
    for (std::size_t i = 1; i < words.size(); ++i) command += fmt::format(" '{}'", words[i]);
  }
  return commands;
}

void bring_journal(const Scratch& scratch, const std::string& name) {
  succeed(scratch, fmt::format("mkdir o; cp '{}/journals/{}.sqlite' o/journal.sqlite", kReleased, name));
}

}  // namespace

TEST_CASE("files from 1.0.0 give the results and columns that they gave", "[release]") {
  const Scratch scratch;
  auto commands = recorded_commands("commands");
  CHECK(commands.size() == 22);
  // shop.toml extends the built-in, so it follows the built-in's readings and players. With the keys that the
  // built-in sets put back to their own defaults, it must give what it gave.
  commands.at("roster") +=
      " --set raid.capital_shields=owner --set challenge.issue_rate=0.15 --set "
      "challenge.within_attendance=false"
      " --set policy.target=frontier --set policy.challenge_size=usual --set policy.terms=any"
      " --set policy.scenario=agrees --set policy.guards_capital=0";
  for (const auto& [name, command] : commands) {
    succeed(scratch,
            fmt::format("cd '{}/stored'; {} --no-report --out '{}'", kReleased, command, scratch.path(name)));
    check_as_recorded(name, scratch.path(name));
  }
}

TEST_CASE("a finished journal from 1.0.0 is exported whole, and stays as it is") {
  const Scratch scratch;
  bring_journal(scratch, "finished");
  const std::string before = scratch.read("o/journal.sqlite");
  check_says(succeed(scratch, R"("$W" export o)"), {"Done: 8 of 8 points, with 4 skipped"});
  check_as_recorded("finished", scratch.path("o"));
  check_says(succeed(scratch, recorded_commands("sweeps").at("finished") + " --out o"),
             {"has every point already"});
  check_as_recorded("finished", scratch.path("o"));
  CHECK((scratch.read("o/journal.sqlite") == before));
}

TEST_CASE("a half-finished journal from 1.0.0 carries on, and gains checksums", "[release]") {
  const std::string name = GENERATE("half-hott", "half-warmaster");
  const Scratch scratch;
  bring_journal(scratch, name);
  const std::string said = unwrapped(succeed(scratch, recorded_commands("sweeps").at(name) + " --out o"));
  check_says(said, {"Carrying on, with", "Done: 6 of 6"});
  CHECK((said.find("It keeps them as they were") != std::string::npos) == (name == "half-warmaster"));
  check_as_recorded(name, scratch.path("o"));
  const std::optional<Journal> journal = Journal::open(scratch.path("o/journal.sqlite"));
  CHECK(journal->format() == 2);
  CHECK_NOTHROW(journal->check());
}

TEST_CASE("the command in 1.0.0's repeat.txt carries its sweep on", "[release]") {
  const Scratch scratch;
  bring_journal(scratch, "half-warmaster");
  check_says(succeed(scratch, R"sh("$W" export o --no-report; cd o; grep 'Made by wargauge 1.0.0' repeat.txt
    "$W" $(sed -n 's/^wargauge //p' repeat.txt) --out . --no-report)sh"),
             {"Carrying on, with 4 points", "Done: 6 of 6"});
  check_as_recorded("half-warmaster", scratch.path("o"));
}

// As one of field battles is.
TEST_CASE("a journal from 1.0.0 whose points would be played otherwise is refused, but exported") {
  const Scratch scratch;
  bring_journal(scratch, "half-hott");
  Database(scratch.path("o/journal.sqlite"), false, {})
      .execute("UPDATE identity SET value = '0' WHERE name = 'the engine signature'");
  const std::string before = scratch.read("o/journal.sqlite");
  const Ending ending = shell(scratch, recorded_commands("sweeps").at("half-hott") + " --out o");
  CHECK(ending.status == 2);
  check_says(ending.err,
             {"the engine signature", "plays its points differently", "wargauge export o", "--replace"});
  CHECK((scratch.read("o/journal.sqlite") == before));
  check_says(succeed(scratch, R"("$W" export o --no-report)"), {"of 6 points", "points.csv"});
}

TEST_CASE("a journal from 1.0.0 whose values have line breaks is read as it was meant") {
  const Scratch scratch;
  bring_journal(scratch, "line-breaks");
  const std::string sweep =
      fmt::format(R"("$W" sweep '{}/stored/formulas.toml' --campaigns 2e4 --no-report)", kReleased);
  succeed(scratch, fmt::format(R"("$W" export o --out exported --no-report; {} --out new)", sweep));
  check_says(scratch.read("exported/points.csv"),
             {"\n1,\"if provinces > 3 then return 4 end\nreturn 2\",1,\"return own\n\","});
  // A new sweep has more measures, in columns at the end.
  const auto begins = [](const std::string& row, const std::string& fresh) { return fresh.starts_with(row); };
  CHECK(std::ranges::equal(split(scratch.read("exported/points.csv"), '\n'),
                           split(scratch.read("new/points.csv"), '\n'), begins));

  Database(scratch.path("o/journal.sqlite"), false, {}).execute("DELETE FROM points WHERE point > 4");
  check_says(succeed(scratch, sweep + " --out o"), {"Carrying on, with 5 points"});
  CHECK(scratch.read("o/points.csv") == scratch.read("exported/points.csv"));
}

TEST_CASE("damage to a journal from 1.0.0 is refused where it can be seen") {
  const std::string spoil =
      GENERATE("truncate -s -100 o/journal.sqlite",
               "dd if=/dev/zero of=o/journal.sqlite bs=512 seek=71 count=1 conv=notrunc status=none");
  const Scratch scratch;
  bring_journal(scratch, "finished");
  const Ending ending = shell(scratch, spoil + R"(; "$W" export o)");
  CHECK(ending.status == 2);
  check_says(ending.err, {"is damaged"});
  CHECK(scratch.list("o") == Strings{"journal.sqlite"});
}

}  // namespace wargauge::test
