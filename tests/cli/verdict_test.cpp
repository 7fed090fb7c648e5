#include <fmt/format.h>

#include <map>
#include <regex>

#include "io/text.hpp"
#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

// Of a CSV file with no quotes, the cells of each row that begins so.
std::vector<Strings> rows_beginning(const std::string& csv, const std::string& start) {
  std::vector<Strings> rows;
  for (const std::string& line : split(csv, '\n')) {
    if (line.starts_with(start)) rows.push_back(split_at(line, ','));
  }
  return rows;
}

double figure_in(const std::string& csv, const std::string& start) {
  return std::stod(rows_beginning(csv, start + ',').at(0).at(split(start, ',').size()));
}

std::string planted(const std::string& name) {
  return fmt::format(R"("$SOURCE/tests/analysis/planted/{}.lua")", name);
}

// The paragraph after the heading.
std::string opening_of(const std::string& printed) {
  const std::size_t start = printed.find("\n\n") + 2;
  return unwrapped(printed.substr(start, printed.find("\n\n", start) - start));
}

std::string on_a_terminal(const Scratch& scratch, const std::string& arguments, int columns = 80,
                          int rows = 24) {
  return succeed(
      scratch,
      fmt::format(
          R"(export W; script -qec 'stty cols {} rows {}; NO_COLOR=1 "$W" {} 2>/dev/null' /dev/null </dev/null | tr -d '\r')",
          columns, rows, arguments));
}

}  // namespace

TEST_CASE("run and compare give the same verdict, and compare's directions agree with it", "[release]") {
  const Scratch scratch;
  scratch.write("painless.toml", "extends = 'hott'\nmorale.loss_scale = 0");
  const std::string printed = succeed(scratch, R"("$W" run hott --campaigns 1e5 --out a >/dev/null
    "$W" run painless.toml --campaigns 1e5 --out b >/dev/null; "$W" compare hott painless.toml --campaigns 1e5 --out c)");
  const std::string painless = scratch.read("b/verdict.csv");
  CHECK(painless.starts_with("variant,question,judgement,estimate,baseline,ci_low,ci_high\n"));
  CHECK(scratch.read("c/verdict.csv") ==
        scratch.read("a/verdict.csv") + painless.substr(painless.find('\n') + 1));
  check_says(scratch.read("c/verdict.csv"),
             {"hott,harshness,bad", "hott,spiral,little", "hott,snowball,little", "painless,harshness,level",
              "painless,spiral,level", "painless,snowball,level"});
  check_says(opening_of(printed), {"painless is best for harshness, spirals, snowballing and elimination."});
  check_says(unwrapped(printed), {"It makes leaders snowball less"});
}

TEST_CASE("compare opens alike in any order, and with any reversal", "[release]") {
  const Scratch scratch;
  const auto opening = [&scratch](const char* variants) {
    return opening_of(succeed(
        scratch,
        fmt::format(R"("$W" compare {} --across measure.brittle=8 --campaigns 5e4 --no-report)", variants)));
  };
  const std::string first = opening("hott hott/compared hott/gentle");
  check_says(
      first,
      {"hott/gentle is best for harshness",
       "with measure.brittle = 8 the order is reversed: hott/compared is worse than hott for harshness"});
  CHECK(opening("hott/gentle hott hott/compared") == first);
  CHECK(opening("hott/compared hott/gentle hott") == first);

  scratch.write("same.toml", "extends = 'hott'");
  for (const char* variants : {"hott same.toml", "same.toml hott"})
    check_says(succeed(scratch, fmt::format(R"("$W" compare {} --campaigns 1000)", variants)),
               {"wargauge run same.toml"});
}

TEST_CASE("compare gives directions for a system with no question of its own", "[release]") {
  const Scratch scratch;
  const std::string printed = succeed(scratch, fmt::format(R"("$W" compare {} {} --campaigns 5000)",
                                                           planted("runaway-odds"), planted("rubber-band")));
  check_says(unwrapped(printed),
             {"rubber-band is best for spirals, snowballing and wasted evenings.",
              "rubber-band makes losses spiral less, makes leaders snowball less and wastes"});
}

TEST_CASE("a script is judged by what it does, however it is spelt", "[release]") {
  const auto [name, command, from, to] = GENERATE(table<std::string, std::string, std::string, std::string>(
      {{"own-dice", "run", "c:battle", "the model"},
       {"spaced-call", "run", "c: battle", "c:battle"},
       {"spaced-purpose", "explain", "\"battle\" )", "\"battle\")"},
       {"spaced-purpose", "explain", "c:result(", "c['res' .. 'ult'](c, "}}));
  const Scratch scratch;
  std::string code = read_source(fmt::format("tests/analysis/planted/{}.lua", name));
  scratch.write("a/war.lua", code);
  scratch.write("b/war.lua", code.replace(code.find(from), from.size(), to));
  const auto printed_in = [&, &command = command](const char* folder) {
    return succeed(scratch,
                   fmt::format(R"(cd {}; "$W" {} war.lua --campaigns 1000 --out o)", folder, command));
  };
  CHECK(printed_in("a") == printed_in("b"));
  if (command == "explain")
    CHECK(rows_beginning(scratch.read("a/o/explain.csv"), "bad_night,Player 1,,next_battle").at(0).at(7) ==
          "0");
}

TEST_CASE("explain counts carry-over by every route", "[release]") {
  const Scratch scratch;
  const auto difference = [&scratch](const std::string& row) {
    return std::stod(rows_beginning(scratch.read("o/explain.csv"), row).at(0).at(7));
  };
  succeed(scratch, fmt::format(R"("$W" explain {} --campaigns 5000 --out o)", planted("runaway-land")));
  CHECK(difference("bad_night,Player 1,,win_rate") == -1);
  CHECK(difference("carry_over,Player 1,,win_rate") < -0.6);
  succeed(scratch, fmt::format(R"("$W" explain {} --campaigns 5000 --out o)", planted("luck-race")));
  CHECK_THAT(difference("bad_night,Player 1,,win_rate"), WithinAbs(-0.375, 0.03));
  CHECK_THAT(difference("carry_over,Player 1,,win_rate"), WithinAbs(0, 0.04));
  succeed(scratch, R"("$W" explain warmaster --campaigns 300 --out o)");
  CHECK(difference("carry_over,Blue,,condition,1,") < -15);
  CHECK_THAT(difference("through_odds,Blue,,condition,1,"), WithinAbs(0, 3));
}

TEST_CASE("the winner goes by the campaign's own rules, and top by holdings", "[release]") {
  const Scratch scratch;
  const std::string story = succeed(scratch, fmt::format(R"("$W" replay {} --campaign 2)", planted("cup")));
  check_says(story, {"Player 2 wins the final.", "Player 2 wins the campaign."});
  check_says(opening_of(story), {"Player 2 wins", "ends 1 behind", "Player 1 is out in round 4"});

  succeed(scratch, R"("$W" run warmaster --set campaign.years=1 --campaigns 2000 --out o)");
  const auto of_war = [&scratch](const char* key) {
    return figure_in(scratch.read("o/summary.csv"), fmt::format("warmaster,{}", key));
  };
  const double blue = figure_in(scratch.read("o/seats.csv"), "warmaster,1,Blue,win_rate");
  CHECK(of_war("timeout_rate") > 0.9);
  CHECK_THAT(blue, WithinAbs(of_war("blue_win_rate") + of_war("drawn_war_rate") / 2, 1e-9));
  CHECK_THAT(blue + figure_in(scratch.read("o/seats.csv"), "warmaster,2,Red,win_rate"), WithinAbs(1, 1e-9));
}

TEST_CASE("a replay opens with its turning points") {
  const Scratch scratch;
  scratch.write("war.lua", R"(vocabulary = { round = "week", holdings = "towns", condition = "morale" }
    function play(c)
      local towns = { { 4, 2 }, { 5, 2 }, { 5, 3 }, { 1, 7 }, { 0, 8 } }
      local morale = { { 9, 9 }, { 9, 7 }, { 9, 6 }, { 8, 6 }, { 3, 7 } }
      for week = 1, 5 do
        c:result(1, 2, week < 3 and 1 or 2)
        c:end_round { holdings = towns[week], condition = morale[week], out = { week == 5, false } }
      end
    end)");
  check_says(opening_of(succeed(scratch, R"("$W" replay war.lua)")),
             {"Player 2 wins, after 5 weeks.", "for good in week 4, having been 3 behind after week 2",
              "swing comes in week 4, when Player 1's towns go from 5 to 1",
              "Player 1's in week 4, which takes morale from 8 to 3", "3 in a row, from week 3 to 5",
              "Player 1 is out in week 5"});
}

TEST_CASE("a script's amounts may be fractions, negative or large") {
  const Scratch scratch;
  scratch.write("odd.lua", R"(function play(c)
    c:battle(1, 2, { attacker_strength = 0, defender_strength = 1500000 })
    c:end_round { holdings = { -2.5, 4e9 + 1 } }
    c:result(1, 2, 1)
    c:end_round { holdings = { 0.1 + 0.2, 0.3 } }
  end)");
  check_says(
      succeed(scratch, R"("$W" replay odd.lua)"),
      {"(strength 0)", "(strength 1500000)", "Player 1 has -2.5, Player 2 has 4000000001", "share the win"});
  succeed(scratch, R"("$W" run odd.lua --campaigns 300 --out o)");
  const std::string summary = scratch.read("o/summary.csv");
  CHECK(figure_in(summary, "odd,condition_after_loss") == -2.5);
  CHECK(figure_in(summary, "odd,brittle_rate") == 0.5);
  CHECK(figure_in(summary, "odd,final_gini") == 0);
  CHECK(figure_in(summary, "odd,comeback_rate") == 1);
  CHECK(figure_in(scratch.read("o/seats.csv"), "odd,1,Player 1,final_holdings") == 0.3);
  check_says(scratch.read("o/rounds.csv"),
             {"odd,1,300,,,,,,,,1999999999,", ",-2.5,-2.5,-2.5,4000000000,4000000000,"});
}

TEST_CASE("a condition that was never given makes no figure") {
  const Scratch scratch;
  scratch.write("first.lua", "function play(c) c:result(1, 2, 1) c:end_round { holdings = { 3, 1 } } end");
  succeed(scratch, R"("$W" run first.lua --campaigns 9 --out o)");
  check_says(scratch.read("o/summary.csv"), {"first,brittle_rate,,"});
}

TEST_CASE("every command can name a seat's measure", "[release]") {
  const Scratch scratch;
  scratch.write("club.toml",
                "extends = 'hott'\nplayer = [{ name = 'Ash' }, { name = 'Jean-Luc', skill = 1 }]");
  scratch.write("even.toml", "extends = 'club.toml'\nplayer.2.skill = 0");
  const auto says = [&scratch](const std::string& command) {
    return unwrapped(succeed(scratch, R"("$W" )" + command));
  };
  says("run club.toml --campaigns 5000 --out run");
  const double wins = figure_in(scratch.read("run/seats.csv"), "club,2,Jean-Luc,win_rate");

  says("compare even.toml club.toml --matters top_rate@ash=0.02 --campaigns 5000 --out o");
  CHECK(rows_beginning(scratch.read("o/compare.csv"), "club,even,win_rate@2,").at(0).back() == "higher");
  CHECK(rows_beginning(scratch.read("o/compare.csv"), "club,even,win_rate@1,").at(0).back() == "lower");
  CHECK(rows_beginning(scratch.read("o/compare.csv"), "club,even,top_rate@1,").at(0).back() == "lower");

  says("sweep club.toml --vary player.2.skill=0,1 --measure win_rate@jean-luc --campaigns 5000 --out s");
  CHECK(figure_in(scratch.read("s/sweep.csv"), "1,1,win_rate@2") == wins);
  CHECK(scratch.read("s/sweep.csv").find("top_rate@") == std::string::npos);
  says("export s --measure final_holdings@Ash");
  CHECK(figure_in(scratch.read("s/sweep.csv"), "1,1,final_holdings@1") ==
        figure_in(scratch.read("run/seats.csv"), "club,1,Ash,final_holdings"));

  check_says(says("tune club.toml --vary player.2.skill=0,0.5 --goal 'win_rate@Jean-Luc-win_rate@Ash<5%' "
                  "--campaigns 2e4"),
             {"Change player.2.skill from 1.0 to 0.0"});
  says("explain club.toml --measure win_rate@2 --campaigns 2000 --out e");
  CHECK(
      rows_beginning(scratch.read("e/explain.csv"), "assumption,player.*.skill,0,win_rate@2").at(0).at(12) ==
      "lower");
  check_says(says("replay club.toml --find win_rate@Ash"), {"Ash wins, after 6 seasons."});
  check_says(shell(scratch, R"("$W" explain club.toml --measure win_rate@3)").err,
             {"from 1 to 2, or a name: Ash or Jean-Luc"});
  check_says(shell(scratch, R"("$W" explain club.toml --measure win_rate)").err, {"as in win_rate@1"});
}

TEST_CASE("a sweep of the number of players has every seat that any point has") {
  const Scratch scratch;
  succeed(scratch, R"("$W" sweep hott --vary players=2,4 --measure win_rate@4 --campaigns 2000 --out o)");
  check_says(scratch.read("o/sweep.csv"), {"0,2,win_rate@2,0.", "0,2,win_rate@4,,", "1,4,win_rate@4,0.2"});
}

TEST_CASE("a terminal gets one screen, with a next command that works", "[release]") {
  const std::string command =
      GENERATE("run hott --campaigns 2e4", "run warmaster --campaigns 1000",
               "run blood-in-the-sand --campaigns 1000", "run total-war --campaigns 500",
               "run script --set levy=1 --campaigns 1000", "explain hott --campaigns 5000",
               "tune hott --vary morale.failed_attack --goal one_defeat_brittle_rate\\<0.08 --campaigns 2e4",
               "compare hott hott/compared hott/gentle --across measure.brittle=8 --campaigns 2e4");
  CAPTURE(command);
  const Scratch scratch;
  const Strings lines = split_at(trim(on_a_terminal(scratch, command)), '\n');
  CHECK(lines.size() < 24);
  for (const std::string& line : lines) CHECK(std::regex_replace(line, std::regex("±"), "+").size() <= 80);
  const auto next =
      std::ranges::find_if(lines, [](const std::string& line) { return line.starts_with("  wargauge "); });
  REQUIRE(next != lines.end());
  const std::string words = next->substr(next->find("wargauge") + 8);
  succeed(scratch, R"("$W")" + (words.starts_with(" replay")
                                    ? words
                                    : words.substr(0, words.find(" --campaigns")) + " --campaigns 64"));
}

TEST_CASE("a sweep's findings fit a screen, and give a gap in points") {
  const Scratch scratch;
  for (const std::string more : {"", " --vary winter.flat=0,2"}) {
    succeed(scratch,
            R"("$W" sweep hott --vary morale.loss_scale=0,1,2 --campaigns 5e4 --replace --out o)" + more);
    const std::string screen = on_a_terminal(scratch, "export o");
    CHECK(split_at(trim(screen), '\n').size() < 24);
    check_says(screen, {"morale.loss_scale  "});
    CHECK(
        std::regex_search(unwrapped(screen), std::regex("opening win is worth runs from [0-9.]+ points to")));
  }
  check_says(on_a_terminal(scratch, "export o --all"), {"The fitted surface"});
}

TEST_CASE("a short screen keeps the evidence for its gravest finding, and for a change that it names",
          "[release]") {
  const Scratch scratch;
  check_says(unwrapped(on_a_terminal(scratch, "run warmaster --campaigns 1000")),
             {"Leaders snowball badly. Of those who win"});
  scratch.write("plain.toml", "system = 'total-war'");
  scratch.write("casual.toml", "system = 'total-war'\nchallenge.enabled = false");
  check_says(unwrapped(on_a_terminal(scratch, "compare plain.toml casual.toml --campaigns 500")),
             {"no game moved\". Forfeits and decay move"});
}

TEST_CASE("a taller terminal gets more evidence, and --all or a pipe every measure") {
  const Scratch scratch;
  const std::string run = "run hott --campaigns 2e4";
  const std::string tall = on_a_terminal(scratch, run, 100, 60);
  check_says(unwrapped(tall), {"by luck and skill alone, ", "the side that is behind in morale"});
  CHECK(tall.find("final_gini") == std::string::npos);
  check_says(on_a_terminal(scratch, run + " --all"), {"final_gini"});
  check_says(succeed(scratch, R"("$W" )" + run), {"final_gini"});
}

TEST_CASE("a verdict's sentences have no keys, and say what they count", "[release]") {
  const std::string rules =
      GENERATE("hott", "warmaster", "blood-in-the-sand", "total-war", "script", "match.lua");
  const Scratch scratch;
  scratch.write("match.lua", R"(vocabulary = { round = "match" }
    measures = { { key = "home_wins", kind = "rate" }, { key = "odd", doc = "A {brace}." } }
    function play(c) for _ = 1, 2 do c:measure("home_wins", c:battle(1, 2).winner == 1) c:measure("odd", 1) c:end_round { holdings = { 1, 1 } } end end)");
  const std::string printed = succeed(scratch, fmt::format(R"("$W" run {} --campaigns 1000)", rules));
  const std::string verdict = unwrapped(printed.substr(0, printed.find("\nSpirals  ")));
  CHECK(verdict.find('_') == std::string::npos);
  CHECK_FALSE(std::regex_search(printed, std::regex("fighting |matchs|e-0")));
  check_says(verdict, {"by luck and skill alone"});
  if (rules == "total-war")
    check_says(verdict, {"After a lost week", "Battle by battle, a loss is followed by another 5"});
  if (rules == "warmaster")
    CHECK(std::regex_search(verdict, std::regex("lose the war [^;]*; with even odds, 6")));
  if (rules == "match.lua") check_says(verdict, {"Home wins: ", "A {brace}: 1"});
}

TEST_CASE("what cannot happen is never, and what merely did not is never seen") {
  const Scratch scratch;
  const std::string hott =
      unwrapped(succeed(scratch, R"("$W" run hott --set morale.min=7 --set years=1 --campaigns 2000)"));
  check_says(hott, {"brittle_rate never never How", "draw_rate never never Share",
                    "any_elimination_rate never seen never seen"});
  check_says(unwrapped(succeed(scratch, R"("$W" run hott --set years=1 --campaigns 20)")),
             {"any_elimination_rate under "});
  check_says(unwrapped(succeed(scratch, R"("$W" battle hott)")),
             {"breaks at 2 AP still wins 31%", "lost more than its enemy"});
}

}  // namespace wargauge::test
