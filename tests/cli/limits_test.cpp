#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

struct Limit {
  const char* set_up;
  const char* command;
  const char* message;
  int megabytes = 200;  // of address space
};

// Each goes one past a limit, or far enough past to matter if it were not refused at once.
const std::vector<Limit> kLimits = {
    {"truncate -s 1048577 a.toml", "run a.toml", "limit of 1 MB"},
    {"truncate -s 50G a.toml", "run a.toml", "limit of 1 MB"},
    {"truncate -s 50G a.lua", "run a.lua", "limit of 1 MB"},
    {"truncate -s 50G a.toml", "run warmaster --set map.file=a.toml", "limit of 1 MB"},
    {"for n in {1..17}; do echo \"extends = '$((n - 1)).toml'\" >$n.toml; done; echo \"system = 'hott'\" "
     ">0.toml",
     "run 17.toml", "limit of 16"},
    {"printf 'a.%.0s' {1..30000} >a.toml; echo a=1 >>a.toml", "run a.toml", "16 dotted parts"},
    {"printf 'a.%.0s' {1..30000} >a.toml; echo a=1 >>a.toml", "run warmaster --set map.file=a.toml",
     "16 dotted parts"},
    {"echo 'extends = \"hott\"' >a.toml; seq -f 'k%g=1' 90000 >>a.toml", "run a.toml",
     "limit of 10,000 keys"},
    {"truncate -s 501M a.csv", "fit a.csv", "limit of 500 MB"},
    {"truncate -s 501M a.csv", "run hott --set battle.model=table --set battle.table=a.csv",
     "limit of 500 MB"},
    {"", "run hott --set players=17", "to 16"},
    {"", "run warmaster --set players=3", "players must be 2"},
    {"", "run blood-in-the-sand --set players=65", "to 64"},
    {"", "run total-war --set players=65", "to 64"},
    {"echo 'parameters = {{key = \"players\", default = 65}} function play(c) end' >a.lua", "run a.lua", "64",
     1000},
    {"", "run total-war --set members.count=501", "500"},
    {"", "run warmaster --set map.grid=7,143", "limit of 1,000 territories"},
    {"", "run blood-in-the-sand --set map.grid=500,500", "limit of 1,000 territories"},
    {"for n in {1..1001}; do printf '[[territory]]\\nname = \"t%s\"\\n' $n; done >a.toml",
     "run warmaster --set map.file=a.toml", "limit of 1,000"},
    {"", "run total-war --set map.grid=8,41", "limit of 327 territories"},
    {"", "run hott --campaigns 1000000000001", "to 1000000000000,"},
    {"", "sweep hott --vary years=1..1000 --vary battle.momentum=0..0.1:0.0001", "limit of 1,000,000"},
    {"", "sweep hott --vary battle.momentum=0..0.1:1e-12", "1,000,000"},
    {"", "sweep hott --vary years=1..9 --design lhs --points 1000001", "to 1000000,"},
    {"echo 'function play(c) while true do end end' >a.lua", "run a.lua", "limit of 100,000,000 instructions",
     1000},
    {"echo 'while true do end' >a.lua", "run a.lua", "limit of 100,000,000 instructions", 1000},
    {"echo 'function play(c) local s = \"x\" while true do s = s .. s end end' >a.lua", "run a.lua",
     "limit of 256 MB", 1000},
};

}  // namespace

// The caps are guards: a refusal takes a small part of either.
TEST_CASE("every limit refuses under a cap on memory and processor time", "[release]") {
  for (const auto& [set_up, command, message, megabytes] : kLimits) {
    CAPTURE(set_up, command);
    const Scratch scratch;
    const Ending ending = shell(scratch, fmt::format("{}\nulimit -v {} -t 10; \"$W\" {} --threads 1 --out o",
                                                     set_up, megabytes * 1024, command));
    CHECK(ending.status == 2);
    check_says(ending.err, {message});
    CHECK_FALSE(std::filesystem::exists(scratch.path("o/repeat.txt")));
  }
}

TEST_CASE("a campaign that never ends is stopped at 1000 rounds and counted", "[release]") {
  const Scratch scratch;
  scratch.write("a.lua", "function play(c) while true do c:end_round { holdings = { 1, 1 } } end end");
  succeed(scratch, R"(ulimit -v 1000000 -t 10; "$W" run a.lua --campaigns 64 --threads 1 --out o)");
  check_says(scratch.read("o/summary.csv"), {",rounds,1000,0,", ",cut_short_rate,1,"});
}

}  // namespace wargauge::test
