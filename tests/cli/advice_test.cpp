#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

constexpr const char* kTune =
    R"("$W" tune hott --campaigns 2e4 --vary morale.failed_attack --vary morale.min=2..7 )";

}  // namespace

TEST_CASE("explain prices a bad night and names a cause, and repeats on any threads") {
  const Scratch scratch;
  check_says(
      unwrapped(succeed(
          scratch,
          R"("$W" explain hott --set 'player.2.name==Orc Horde' --player '=orc horde' --campaigns 2e4 --threads 2 --out a)")),
      {"One bad night takes", "off =Orc Horde's chance", "Carry-over makes", "1 season later",
       "beaten as attacker\" does most to raise how often one defeat", "Assumption is off"});
  check_says(
      scratch.read("a/explain.csv"),
      {("part,subject,off,metric,rounds_later,before,after,difference,std_error,ci_low,ci_high,p_adjusted,"
        "verdict,campaigns\n"),
       "\ncarry_over,'=Orc Horde,,top_rate,,", "\nbad_night_control,'=Orc Horde,,condition,5,12,12,0,",
       "\nrule,morale.failed_attack,0,one_defeat_brittle_rate,,0.1", "\nassumption,battle.momentum,0,"});
  succeed(scratch, R"(cd a; wargauge() { "$W" "$@" --threads 1 --out ../b; }; . ./repeat.txt)");
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
}

TEST_CASE("explain's shortlist says how many campaigns each rule had, and repeats", "[release]") {
  const Scratch scratch;
  check_says(
      unwrapped(succeed(scratch, R"("$W" explain hott --shortlist --campaigns 2e4 --threads 2 --out a)")),
      {"and fewer with some rules off", "is off campaigns change", "beaten as attacker\" does most"});
  check_says(scratch.read("a/explain.csv"), {",lower,20000\n"});
  succeed(scratch, R"(cd a; wargauge() { "$W" "$@" --threads 1 --out ../b; }; . ./repeat.txt)");
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
}

TEST_CASE("explain and tune work on every system", "[release]") {
  const Scratch scratch;
  for (const auto& system : registry().systems) {
    INFO(system->name());
    succeed(scratch, fmt::format(R"("$W" explain {0} --campaigns 20 --measure leader_holds_rate --out e
      "$W" tune {0} --campaigns 100 --vary player.1.skill=0,3 --vary battle.attacker_edge=0,3 --goal 'attacker_win_rate>0.8' --out t
      "$W" run t/tuned.toml --campaigns 8 --out r)",
                                 system->name()));
    check_says(scratch.read("e/explain.csv"), {"\nbad_night,", "\nrule,", ",leader_holds_rate,"});
    check_says(scratch.read("r/resolved.toml"), {"\nattacker_edge = 3.0\n"});
  }
}

TEST_CASE("tune words its edit, leaves rules that meet the goals, and repeats on any threads") {
  const Scratch scratch;
  const std::string goals =
      "--goal 'one_defeat_brittle_rate<=0.13' --goal 'top_after_opening_win-top_after_opening_loss>=16%'";
  check_says(unwrapped(succeed(scratch, kTune + goals + " --threads 2 --out a")),
             {"Change morale.failed_attack from -2 to -1.", "1 parameter, moved 1 step", "at least 16 points",
              "Side effects", "brittle_rate", "Runners-up Change morale.min from 2 to 7 (5 steps)",
              "checked on seed 2"});
  check_says(scratch.read("a/tune.csv"),
             {",note,morale.failed_attack,morale.min\n2,best,1,1,one_defeat_brittle_rate<=0.13,0.1",
              ",true,20000,2,,-1,2\n"});
  succeed(scratch, R"(cd a; wargauge() { "$W" "$@" --threads 1 --out ../b; }; . ./repeat.txt)");
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
  check_says(
      succeed(scratch, R"("$W" tune a/tuned.toml --campaigns 2e4 --seed 9 --vary morale.min )" + goals),
      {"meet the goals already"});
}

TEST_CASE("tune exits 1 with the nearest misses, and no tuned rules, when nothing meets the goals") {
  const Scratch scratch;
  const Ending ending =
      shell(scratch, kTune + std::string("--goal 'repeat_loss_rate<=0.4' --max-changes 1 --out a"));
  CHECK(ending.status == 1);
  check_says(unwrapped(ending.out),
             {"No edit meets the goals.", "up to 1 change", "Nearest misses Change morale.", "missed"});
  CHECK(scratch.list("a") ==
        Strings{".wargauge-files", "repeat.txt", "report.html", "resolved.toml", "tune.csv"});
}

TEST_CASE("explain and tune refuse bad input before they write anything") {
  const Scratch scratch;
  const auto [arguments, cause] = GENERATE(
      std::pair("tune hott --vary measure.brittle --goal 'brittle_rate<0.1'", "goalposts"),
      std::pair("tune hott --vary morale.min=2 --goal 'brittle_rate<0.1'", "it is 2 already"),
      std::pair("tune hott --vary morale.loss_scale=0..2:0.001 --goal 'brittle_rate<0.1'", "limit of 1,000"),
      std::pair("tune hott --vary morale.min", "--goal is required"),
      std::pair("tune hott --goal 'rounds<3'", "--vary is required"),
      std::pair("explain hott --player 7", "from 1 to 6"),
      std::pair("explain hott --measure spiral", "unknown measure"));
  const Ending ending = shell(scratch, std::string(R"("$W" )") + arguments);
  CHECK(ending.status == 2);
  check_says(ending.err, {cause});
  CHECK(scratch.list().empty());
}

}  // namespace wargauge::test
