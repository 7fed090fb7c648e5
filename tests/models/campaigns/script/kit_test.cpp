#include <fmt/format.h>

#include "experiments/explain/bad_night.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "tests/models/campaigns/script/scripts.hpp"

namespace wargauge::test {
namespace {

const std::string kClose = " c:end_round { holdings = c:each(1) }";

// `games(c, ...)` is a pairing as text, such as "2v1 4v3 bye 5".
const std::string kGames = R"(
  function games(c, ...)
    local words = {}
    for attacker, defender in c:pair(...) do table.insert(words, attacker .. "v" .. defender) end
    for _, seat in ipairs(c:byes()) do table.insert(words, "bye " .. seat) end
    return table.concat(words, " ")
  end)";

Rules rules_of_script(const std::string& code, const std::string& settings) {
  Strings overrides = split(settings, ' ');
  overrides.push_back("code=" + code);
  const Scratch scratch;
  return load_rules(registry(), scratch.write("rules.toml", "system = 'script'"), overrides);
}

Story kit_story(const std::string& body, const std::string& settings) {
  return prepare(rules_of_script(script_of(body + kClose) + kGames, settings))->tell(1, 0);
}

// The lines of its first round, but for the holdings.
Strings said_by(const std::string& body, const std::string& settings) {
  const Story story = kit_story(body, settings);
  REQUIRE(story.failure == "");
  Strings lines;
  for (const std::string& line : story.frames.at(story.map.empty() ? 0 : 1).lines) {
    if (line.starts_with("  Holdings:")) break;
    lines.push_back(line.substr(2));
  }
  return lines;
}

}  // namespace

TEST_CASE("a script's pairings remember meetings and byes, whichever rule made them") {
  CHECK(said_by(R"(for _ = 1, 2 do print(games(c, "ladder", { by = { 5, 4, 3, 2, 1 } })) end
                   print(games(c, "ladder", { by = { c:each(0), { 1, 2, 3, 4, 5 } }, out = { [4] = true } })))",
                "players=5") == Strings{"2v1 4v3 bye 5", "2v1 5v3 bye 4", "3v5 1v2"});
  CHECK(said_by(R"(print(games(c, "round_robin")) print(games(c, "round_robin", { out = { true } })))",
                "players=4") == Strings{"1v4 3v2", "4v2 bye 3"});

  const std::string season = R"(
    local met, rested, count = {}, {}, 0
    for _, rule in ipairs { "random", "swiss" } do
      for a, d in c:pair(rule, { by = c:each(0) }) do
        if met[a] == d then count = count + 1 end
        met[a], met[d] = d, a
      end
      for _, seat in ipairs(c:byes()) do
        if rested[seat] then count = count + 1 end
        rested[seat] = true
      end
    end
    c:measure("x", count))";
  CHECK(measure_script(script_of(season + kClose), GENERATE("players=4", "players=5"), 200)["x"] == 0);
}

TEST_CASE("the kit's lots and dice have their exact averages") {
  const auto [expression, exact] = GENERATE(table<std::string, double>(
      {{"games(c, 'random') == '2v4 1v3'", 1.0 / 24},
       {"games(c, 'random', { out = { true } }) == '2v4 bye 3'", 1.0 / 6},
       {"games(c, 'swiss', { by = { 4, 3, 2, 1 } }) == '2v1 3v4'", 1.0 / 4},
       {"games(c, 'ladder', { by = { 1, 1, 1, 0 } }) == '2v1 4v3'", 1.0 / 6},
       {"games(c, 'knockout') == '1v2 3v4'", 1.0 / 24},
       {"games(c, 'challenge', { prefer = function(_, enemy) return enemy end }) == '1v4 2v3'", 1.0 / 8},
       {"games(c, 'challenge', { prefer = function() return 0 end }) == '1v4 2v3'", 1.0 / 24},
       {"c:standings({ 0.1 + 0.2, 0.3, 0.3, 0 })[1] == 1", 1.0 / 3},
       {"c:playoff(c:seats(), 4, function() return nil end)[1] == 3", 1.0 / 4},
       {"c:playoff(c:seats(), 3, function(a, d) return c:battle(a, d).winner end)[1] == 1", 1.0 / 2},
       {"c:best({ 7, 1, 9, 3, 5 }, function(item) return item > 4 end) == 9", 1.0 / 3},
       {"c:poisson(1.3) ^ 2", 1.3 + 1.3 * 1.3},
       {"c:binomial(10, 0.3) ^ 2", 2.1 + 9},
       {"c:match(1, 2, c:roll('d6'), c:roll('d6')).winner == 2", 15.0 / 36},
       {"c:lookup({ ['2-6'] = 0, ['7-9'] = 50, ['10+'] = 200 }, c:roll('2d6'))",
        (15 * 50 + 6 * 200) / 36.0}}));
  CAPTURE(expression);
  check_near(
      measure_script(script_of("c:measure('x', " + expression + ")" + kClose) + kGames, "players=4", 4000)
          .estimate_of("x"),
      exact);
}

TEST_CASE("a script's knock-out goes by seeds, and is drawn again once it is over") {
  CHECK(said_by(R"(local options = { by = { 1, 2, 3, 4, 5 }, out = {} }
                   for _, losers in ipairs { {}, { 2 }, { 5, 3 } } do
                     for _, seat in ipairs(losers) do options.out[seat] = true end
                     print(games(c, "knockout", options))
                   end
                   print(games(c, "knockout", { by = options.by })))",
                "players=5") == Strings{"2v1 bye 3 bye 4 bye 5", "5v1 4v3", "4v1", "2v1 bye 3 bye 4 bye 5"});
}

TEST_CASE("standings break ties in turn, share ranks, and put those who are out last") {
  const std::string show =
      "local function show(...) for _, list in ipairs {...} do print(table.concat(list)) end end ";
  CHECK(said_by(show + R"(show(c:standings({ 3, 6, 3, -1 }, { 1, 0, 1.5, 9 }))
                          show(c:standings { by = { 3, 6, 2, -1 }, out = { false, true } })
                          show(select(2, c:standings { 3, 6, 3, -1 })))",
                "players=4") == Strings{"2314", "3124", "1342", "1423", "2124"});
}

TEST_CASE("a play-off settles the top places, and leaves the rest") {
  CHECK(said_by(R"(print(table.concat(c:playoff({ 6, 5, 4, 3, 2, 1 }, 4, function(one, other)
                     print(one, other)
                     return math.min(one, other)
                   end))))",
                "players=6") == Strings{"6 3", "5 4", "4 3", "346521"});
}

TEST_CASE("a table may have columns, plain numbers for headings, and entries of any kind") {
  CHECK(
      said_by(
          R"(local gold = { columns = { "1-3", 4, "5+" }, ["1 or less"] = { 1, 2, 3 }, [2] = { 4, false, "six" } }
                   print(c:lookup(gold, -7, 99), c:lookup(gold, 2, 4), c:lookup(gold, 2.0, 5))
                   print(c:lookup({ "rain", "fog", [2.5] = "sun" }, 2), c:lookup({ [2.5] = "sun" }, 2.5)))",
          "players=2") == Strings{"3 false six", "fog sun"});
}

TEST_CASE("a match is told with its score") {
  CHECK(said_by("print(c:match(1, 2, 1, 2.5).loser, c:match(2, 1, 0.1 + 0.2, 0.3).winner)", "players=2") ==
        Strings{"Player 1 attacks Player 2, and is beaten, 1 to 2.5.",
                "Player 2 attacks Player 1, and it is a draw, 0.3 to 0.3.", "1 nil"});
}

// With even games, a first win leaves one more to take the title, and a first loss leaves no chance.
TEST_CASE("the price of a bad night in a script's knock-out is exact") {
  const std::string game = GENERATE("c:battle(a, d)", "c:match(a, d, c:roll('d2'), 1.5)",
                                    "c:match(a, d, c:binomial(1, 0.5, 'battle'), 0.5)");
  const Rules rules = rules_of_script(R"(function play(c)
      local out = {}
      for round = 1, 2 do
        for a, d in c:pair("knockout", { out = out }) do out[)" +
                                          game + R"(.loser] = true end
        c:end_round { holdings = c:each(function(seat) return out[seat] and 0 or 1 end) }
      end
    end)",
                                      "players=4");
  const BadNight night = price_bad_night(ExplainSetup(registry(), rules, 1, 1), 0, {600});
  CHECK(night.forced_share == 1);
  check_near(night.price_of(Followed::top_rate).change.before, 0.5);
  CHECK(night.price_of(Followed::top_rate).change.after->value == 0);
}

TEST_CASE("a script keeps things of its own in c under the kit's names") {
  const std::string code = R"(
    parameters = { { key = "map", default = 7 }, { key = "choice", default = 1 } }
    measures = { { key = "x" } }
    local list = { map = function() return 100 end }
    function play(campaign)
      local c = campaign
      campaign.standings = (campaign.standings or 0) + 1
      c.pair = c.pair or function() return 10 end
      if not c.winner then c.winner = 1 end
      assert(c.winner == 1)
      function c:match() return 1000 end
      c:measure("x", campaign.standings + c:pair() + list:map() + c:match() + c.params.map + (campaign.best or 0))
      c:end_round { holdings = { 1, 1 } }
    end)";
  CHECK(measure_script(code, "map=20000", 3)["x"] == 21'111);
  CHECK(write_rules(rules_of_script(code, "map=3")).find("[map]") == std::string::npos);
}

TEST_CASE("each player has their own value of a choice") {
  const std::string code = R"(
    parameters = { { key = "Stake", default = 1, max = 9, choice = true },
                   { key = "plan", default = "a", choices = { "a", "bb" }, choice = true } }
    measures = { { key = "x" } }
    function play(c)
      c:measure("x", tonumber(table.concat(c.params.Stake)) + 1000 * #c.params.plan[3])
      c:end_round { holdings = { 1, 1, 1 } }
    end)";
  const std::string settings = "players=3 player.2.stake=7 player.3.plan=bb";
  CHECK(measure_script(code, settings, 1)["x"] == 2171);
  const Scratch scratch;
  CHECK(Measured(scratch.write("again.toml", write_rules(rules_of_script(code, settings))), "", 1)["x"] ==
        2171);
  check_says(error_of(code, "player.1.stake=10 stake=2"), {"player.1.stake must be", "unknown key stake"});
  check_says(
      error_of(
          R"(parameters = { { key = "skill", default = 1, choice = true }, { key = "a", default = 1, choice = 1 } })"),
      {"parameter skill cannot be a choice", "must have choice = true or false"});
}

TEST_CASE("a script's map has its shape, its features and its owners") {
  const std::string code = R"(
    measures = { { key = "mines" }, { key = "borders" }, { key = "width" }, { key = "held" } }
    function play(c)
      local map, mines, borders, width = c:map(), 0, 0, 0
      c:measure("held", map:land(1) + map:land(2))
      for place = 1, map.size do
        map:give(place, 1)
        mines, borders = mines + (map:has(place, "mine") and 1 or 0), borders + #map:borders(place)
        width = math.max(width, map:distance(1, place))
      end
      assert(map:land(1, "mine") == mines and #map:frontier(1) == 0)
      c:measure("mines", mines) c:measure("borders", borders) c:measure("width", width)
      c:end_round { holdings = c:each(function(seat) return map:land(seat) end) }
    end)";
  const Scratch scratch;
  scratch.write("war.lua", code);
  const std::string rules = scratch.write("war.toml", "extends = 'war.lua'\nmap.features = { mine = 4 }");
  check_says(refusal([&] { load_rules(registry(), rules); }), {"war.toml:2: map.features needs a map"});
  const Measured hexes(rules, "map.hexes=2", 20);
  CHECK(hexes["mines"] == 4);
  CHECK(hexes["borders"] == 2 * 42);
  CHECK(hexes["held"] == 2);
  const Measured grid(rules, "map.grid=4,3 map.features.mine=1 map.start_land=2", 20);
  CHECK(grid["mines"] == 1);
  CHECK(grid["borders"] == 2 * 17);
  CHECK(grid["width"] == 5);
  CHECK(grid["held"] == 4);
}

TEST_CASE("the owners of a script's map reach its story") {
  const Story story = kit_story(R"(local map = c:map()
      map:abandon(1) map:abandon(2) map:give(1, 2) map:give(2, 2) map:give(2, 2) map:give(2, 1) map:give(3, 1) map:give(3, nil)
      print(table.concat(map:frontier(1), " "), map:owner(1), map:owner(3), map:name(6)))",
                                "map.grid=3,2");
  REQUIRE(story.map.size() == 6);
  CHECK(story.map[5].position.has_value());
  CHECK(std::ranges::count(story.frames.at(0).owners, Story::kNone) == 4);
  CHECK(story.frames.at(1).owners == std::vector{1, 0, -1, -1, -1, -1});
  check_says(story.text(), {"Player 2 takes A1.\n  Player 2 takes B1.\n  Player 1 takes B1 from Player 2.",
                            "Player 1 loses C1.", "1 3 5 2 nil C2"});
}

TEST_CASE("a script's battle is placed by the land that then passes between its sides") {
  const Story story = kit_story(R"(local map = c:map()
      map:give(1, 1) map:give(2, 2) c:result(2, 1, 1) c:result(1, 2, 1) map:give(2, 1) map:give(1, 2))",
                                "map.grid=3,2");
  const std::vector<Story::Battle>& battles = story.frames.at(1).battles;
  REQUIRE(battles.size() == 1);
  CHECK(battles[0].attacker == 0);
  CHECK(battles[0].territory == 1);
}

TEST_CASE("a slip with the kit is an error with its line") {
  const auto [body, part] = GENERATE(table<std::string, std::string>(
      {{"c:pair('swis')", R"(c:pair's rule must be one of "random", "round_robin")"},
       {"c:pair('swiss')", "needs the standings"},
       {"c:pair('swiss', { 1, 2 })", "can have only by, out and prefer"},
       {"c:pair('ladder', { by = { 1 } })", "by has 1 of the 2 entries"},
       {"c:pair('ladder', { by = { { 1, 2 }, 3 } })", "a list in by must be a list"},
       {"c:pair('challenge')", "prefer must be a function"},
       {"c:pair('challenge', { prefer = print })", "must be a number, not nil"},
       {"c.pair('random')", "Write c:pair, with a colon"},
       {"c:standings({ 1, 0 / 0 })", "seat 2 must be a number"},
       {"local l = { 1, 1 } c:standings(l, l, l, l, l, l, l)", "up to 6 lists"},
       {"c:playoff({ 1, 1 }, 2, print)", "has seat 1 twice"},
       {"c:playoff({ 1, 2 }, print)", "the number who play off"},
       {"c:playoff({ 1, 2 }, 2, function(a, d) c:battle(a, d) end)", "must return the winner"},
       {"c:playoff({ 1, 2 }, 2, function() return 3 end)", "seat 1 or 2, or nil for a draw"},
       {"c:each({})", "a plain value, or a function"},
       {"c:lookup({ ['2-6'] = 1 }, 7)", "the table has no row for 7"},
       {"c:lookup({ ['2-6'] = 1, [6] = 1 }, 2)", R"("2-6" and "6" overlap)"},
       {"c:lookup({ z = 1, a = 1, y = 1 }, 2)", R"(the heading "a")"},
       {"c:lookup({ columns = { 1 }, { 1 } }, 1)", "needs two numbers"},
       {"c:lookup({ columns = { 1, 2 }, { 1 } }, 1, 1)", "must be a list of 2 items"},
       {"c:match(1, 2, 3)", "the defender's score"},
       {"if c:match(1, 2, 3, 4).winer then end", R"(a match has no "winer")"},
       {"c:poisson(-1)", "not -1"},
       {"c:binomial(2.5, 0.5)", "a whole number"},
       {"c:map()", "these rules have no map"},
       {"local function again() c:playoff({ 1, 2 }, 2, again) end again()", "stack overflow"}}));
  CAPTURE(body);
  check_says(error_of(script_of(body + kClose)), {"test.lua:3: ", part});
}

TEST_CASE("a slip with a map or a knock-out is named") {
  const auto [body, part] = GENERATE(table<std::string, std::string>(
      {{"c:map():owner(20)", "a territory must be a whole number from 1 to 19"},
       {"c:map():has(1, 'mine')", R"(the map has no feature "mine")"},
       {"c:map():give(1)", "the new owner must be a seat"},
       {"c:map().owner(1)", "with a colon"},
       {"c:map():take(1)", R"(a map has no "take")"},
       {"c:map() c:pair('knockout') c:pair('knockout')", "neither is out"}}));
  check_says(error_of(script_of(body + kClose), "players=4 map.hexes=2"), {"test.lua:3: ", part});
}

TEST_CASE("the kit's work counts towards a script's limit", "[release]") {
  const std::string call = GENERATE("c:pair('random')", "c:standings(list)", "c:lookup(list, 1)",
                                    "c:best(list, math.abs)", "c:binomial(1e6, 0.5)");
  check_says(error_of(script_of("local list = c:seats() for _ = 1, 2e5 do " + call + " end"), "players=64"),
             {"stopped at the limit"});
}

}  // namespace wargauge::test
