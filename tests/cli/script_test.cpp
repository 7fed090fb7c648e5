#include <fmt/format.h>
#include <regex>

#include "io/text.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("the starter runs as it is and every command works on it", "[release]") {
  const Scratch scratch;
  const auto says = [&scratch](const std::string& command, const Strings& parts) {
    check_says(unwrapped(succeed(scratch, R"("$W" )" + command)), parts);
  };
  succeed(scratch, R"("$W" rules script >mine.toml)");
  says("run mine.toml --campaigns 500 --out a",
       {"6 players", "that the weaker side wins: 2", "Losses spiral", "; with even odds, 5"});
  says("replay mine.toml --find upset_rate", {"Season 8", "takes a town.", "wins the campaign."});
  says("battle mine.toml", {"20 to 10"});
  scratch.write("levy.toml", "extends = 'mine.toml'\nlevy = 9");
  says("compare mine.toml levy.toml --across towns=2,3 --campaigns 500", {"It has levy = 9.0", "up from"});
  says("sweep mine.toml --vary levy --vary players=2,5 --campaigns 64", {"Done: 10 of 10 points"});
  succeed(scratch, R"(cd a; "$W" run resolved.toml --campaigns 500 --out ../b)");
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
  check_says(shell(scratch, R"("$W" sweep mine.toml --vary script=a.lua,b.lua)").err, {"cannot be varied"});
}

TEST_CASE("a sweep of a script file can be taken up again, and exported once the script is gone") {
  const Scratch scratch;
  scratch.write("coin.lua", "function play(c) c:battle(1, 2) c:end_round { holdings = { 1, 2 } } end");
  const std::string sweep = R"("$W" sweep coin.lua --set players=2 --vary carry_over --campaigns 64 --out a)";
  succeed(scratch, sweep);
  check_says(succeed(scratch, sweep), {"Done: 2 of 2 points"});
  succeed(scratch, R"(rm coin.lua; "$W" export a --out b)");
  for (const std::string name : {"/sweep.csv", "/resolved.lua", "/report.html"})
    CHECK(scratch.read("a" + name) == scratch.read("b" + name));
}

TEST_CASE("a script's results can be repeated once it has changed") {
  const Scratch scratch;
  scratch.write(
      "coin.lua",
      "function play(c) while true do c:result(1, 2, c:pick(2)) c:end_round { holdings = { 1, 2 } } end end");
  const std::string verdict =
      unwrapped(succeed(scratch, R"("$W" run coin.lua --campaigns 20 --out a; rm coin.lua)"));
  check_says(verdict, {"Some campaigns do not end", "Too few campaigns to say whether losses spiral"});
  CHECK(verdict.find("to speak of") == std::string::npos);
  succeed(scratch, R"(cd a; "$W" run resolved.toml --campaigns 20 --out ../b)");
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
}

TEST_CASE("a custom number can be set and varied beside rules that lack it", "[release]") {
  const Scratch scratch;
  scratch.write("floor.toml",
                "extends = 'hott'\ncustom.floor = 6\nformulas.break_point = 'math.max(custom.floor, own)'");
  const auto says = [&scratch](const std::string& words) {
    return unwrapped(succeed(scratch, R"("$W" compare --campaigns 2e4 )" + words));
  };
  check_says(says("hott floor.toml --set custom.floor=7"), {"custom.floor = 7", "cures the harshness"});
  check_says(says("hott floor.toml --across custom.floor=2,7"),
             {"Across 3 sets", "with custom.floor = 7, it cures"});
  check_says(says("floor.toml hott --across custom.floor=2,7"), {"Across 3 sets"});
  check_says(shell(scratch, R"("$W" compare hott floor.toml --set custom.flor=7)").err,
             {"The nearest is custom.floor"});
}

TEST_CASE("an unruly script gives the same bytes in every run and on any threads", "[release]") {
  const Scratch scratch;
  scratch.write("unruly.lua", R"(
    measures = { { key = "mix" } }
    local calls = 0
    math.randomseed(7)
    function play(c)
      calls, mix = calls + 1, mix or 0
      local names, list = {}, {}
      for i = 1, 150 do names[i % 2 == 0 and "unit " .. i or { i }] = math.random(3) end
      for key, grade in pairs(names) do list[#list + 1] = { key = key, grade = grade } end
      table.sort(list, function(a, b) return a.grade < b.grade end)
      for _, item in ipairs(list) do
        local text = tostring(item.key)
        mix = (mix * 31 + text:byte(-1) + calls * names[next(names)]) % 1000003
      end
      c:measure("mix", mix / 7)
      c:end_round { holdings = { mix % 100, 50 } }
    end)");
  succeed(
      scratch,
      R"(for threads in 1 2 5; do "$W" run unruly.lua --no-control --campaigns 600 --threads $threads --out $threads; done)");
  CHECK(contents(scratch, "1") == contents(scratch, "2"));
  CHECK(contents(scratch, "1") == contents(scratch, "5"));
}

TEST_CASE("a script's error gives a command that shows it", "[release]") {
  const Scratch scratch;
  scratch.write("our rules/duel.lua", R"(parameters = { { key = "stake", default = 3 } }
    function play(c)
      c:say("The war begins.")
      local slip = c:chance(0.01) and not c.carry_over and c.params.stake == 4
      c:end_round { holdings = { slip and "many" or 1, 1 } }
    end)");
  scratch.write("our rules/duel.toml", "system = 'script'\nscript = 'duel.lua'");
  scratch.write("study.toml", "extends = 'our rules/duel.toml'\ncarry_over = false\n[vary]\nstake = '3..4'");
  const std::string command = GENERATE("run 'our rules/duel.toml' --set stake=4 --seed 9 --campaigns 2000",
                                       "sweep study.toml --campaigns 2000");
  const Ending failed = shell(scratch, R"("$W" )" + command);
  CHECK(failed.status == 2);
  check_says(failed.err, {"our rules/duel.lua:5: holdings of seat 1"});
  CHECK(shell(scratch, R"("$W" )" + command + " --threads 7").err == failed.err);

  const std::size_t at = failed.err.find("wargauge replay");
  REQUIRE(at != std::string::npos);
  const Ending replayed = shell(scratch, R"("$W" )" + failed.err.substr(at + std::string("wargauge").size()));
  check_says(replayed.out, {"The war begins."});
  check_says(replayed.err, {"duel.lua:5: holdings of seat 1"});
}

TEST_CASE("an endless or greedy script is stopped at the stated limits") {
  const Scratch scratch;
  scratch.write("loop.toml",
                "system = 'script'\ncode = '''\nfunction play(c)\n  while true do pcall(function() while "
                "true do end end) end\nend\n'''");
  scratch.write("greedy.lua", "local text = 'x'\nwhile true do text = text .. text end");
  check_says(shell(scratch, R"("$W" run loop.toml --threads 1)").err,
             {"loop.toml:4: stopped at the limit of 100,000,000 instructions"});
  check_says(shell(scratch, R"("$W" run greedy.lua)").err, {"greedy.lua:2: stopped at the limit of 256 MB"});
}

TEST_CASE("a script reads the same however it was saved") {
  const Scratch scratch;
  const std::string code = read_source("experiments/scripts/tug-of-war.lua");
  scratch.write("a/war.lua", code);
  scratch.write("b/war.LUA", "\xEF\xBB\xBF" + std::regex_replace(code, std::regex("\n"), "\r\n"));
  CHECK(succeed(scratch, R"("$W" replay a/war.lua)") == succeed(scratch, R"("$W" replay b/war.LUA)"));
}

// With even battles the front is a fair walk from the middle of 0 to 6.
TEST_CASE("the example scripts have their exact answers", "[release]") {
  const std::string folder = WARGAUGE_SOURCE "/experiments/scripts/";
  const Measured war(folder + "tug-of-war.toml", "carry_over=false", 2000);
  check_near(war.estimate_of("rounds"), 9);
  check_near(war.estimate_of("first_winner_wins"), 4.0 / 6);
  const Measured league(folder + "growth-league.toml", "lost_on=0 winner_gain=300 players=5", 1000);
  check_near(league.estimate_of("rounds"), 7.5);
  check_near(league.estimate_of("trailer_wins"), 0.5);
  CHECK(league["champion_points"] == 1);
  CHECK(Measured(folder + "growth-league.toml", "token_edge=0.2", 1000)["units_lost"] > 0);
}

}  // namespace wargauge::test
