#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "sim/block_player.hpp"
#include "tests/models/campaigns/hott/standings.hpp"
#include "tests/models/campaigns/script/scripts.hpp"

namespace wargauge::test {

namespace {

// As the workbench sets it.
Rules rules_with_code(const std::string& code) {
  Rules rules = load_rules(registry(), "script", {"players=2"});
  rules.settings["code"] = {code, "code:1", 1};
  rules.schema = registry().find("script")->schema_for(rules);
  std::erase_if(rules.settings, [&rules](const auto& setting) { return !rules.schema->find(setting.first); });
  return rules;
}

const std::string kEnd = " c:end_round { holdings = {1, 1} }";

}  // namespace

TEST_CASE("a script's text parameter stays text, though its default could be rolled") {
  const auto kind_of = [](const std::string& usual) {
    return rules_with_code("parameters = {{key = 'prize', default = '" + usual + "'}} function play(c) end")
        .schema->find("prize")
        ->kind;
  };
  for (const char* usual : {"3", "d%", "4d6kh3", "d6+d4", "d1000", "d666", "d00", "d6+101", "-d6"})
    CHECK(kind_of(usual) == ValueKind::text);
  for (const char* usual : {"d6", "2D10 + 1", "d66", "100d100-100"}) CHECK(kind_of(usual) == ValueKind::dice);
}

TEST_CASE("three gamblers with five coins each are 25 rounds from the first ruin") {
  const Measured ruin = measure_script(R"(
    function play(c)
      local coins = { 5, 5, 5 }
      while coins[1] * coins[2] * coins[3] > 0 do
        local pair = c:shuffle { 1, 2, 3 }
        local b = c:battle(pair[1], pair[2])
        coins[b.winner], coins[b.loser] = coins[b.winner] + 1, coins[b.loser] - 1
        c:end_round { holdings = coins, out = { coins[1] == 0, coins[2] == 0, coins[3] == 0 } }
      end
    end)",
                                       "players=3", 10'000);
  check_near(ruin.estimate_of("rounds"), 25);
  check_near(ruin.estimate_of("repeat_loss_rate"), 0.5);
  CHECK(ruin["any_elimination_rate"] == 1);
}

TEST_CASE("a Risk attack of five on five wins 0.506203 of the time", "[release]") {
  const Measured risk = measure_script(script_of(R"(
    local function throw(count)
      local dice = {}
      for i = 1, count do dice[i] = c:roll("d6") end
      table.sort(dice, function(a, b) return a > b end)
      return dice
    end
    local armies = { 5, 5 }
    while armies[1] > 0 and armies[2] > 0 do
      local attack, defence = throw(math.min(3, armies[1])), throw(math.min(2, armies[2]))
      for i = 1, math.min(#attack, #defence) do
        local loser = attack[i] > defence[i] and 2 or 1
        armies[loser] = armies[loser] - 1
      end
    end
    c:result(1, 2, armies[1] > 0 and 1 or 2)
    c:measure("share", armies[1] > 0)
    c:end_round { holdings = armies })"),
                                       "", 50'000);
  check_near(risk.estimate_of("share"), 0.506203);
  CHECK(risk["attacker_win_rate"] == risk["share"]);
}

TEST_CASE("a script's dice and battles have their exact averages", "[release]") {
  const double odds = 4 * std::exp(0.3 + 0.5);
  const std::string uneven = "c:battle(2, 1, {attacker_strength = 8, defender_strength = 4, edge = 0.3})";
  const auto [expression, settings, exact] = GENERATE_COPY(table<std::string, std::string, double>(
      {{"c:roll('2d6+1') ^ 2", "", 64 + 35.0 / 6},
       {"c:chance(0.3, 'weather')", "", 0.3},
       {"c:pick(10) ^ 2", "", 38.5},
       {"c:roll('d6', 'a') == c:roll('d6', 'b')", "", 1.0 / 6},
       {"table.concat(c:shuffle {1, 2, 3, 4}) == '2413'", "", 1.0 / 24},
       {"math.random(-2, 3) * math.random(4) + math.random()", "", 0.5 * 2.5 + 0.5},
       {"math.random(1 << 40) % 2", "", 0.5},
       {uneven + ".winner == 2", "player.2.skill=0.5", odds / (1 + odds)},
       {uneven + ".winner == 2", "player.2.skill=0.5 carry_over=false", 1 / (1 + std::exp(-0.5))},
       {"c:battle(1, 2).loser == nil", "battle.draw_rate=0.2", 0.2},
       {"c:battle(1, 2, {edge = 50}).defender_loss", "", 0.6}}));
  CAPTURE(expression);
  check_near(measure_script(script_of("c:measure('x', " + expression + ")" + kEnd), settings, 10'000)
                 .estimate_of("x"),
             exact);
}

TEST_CASE("dice with a purpose keep their luck when others are rolled") {
  const auto total = [](const std::string& before) {
    return measure_script(script_of(before + " c:measure('x', c:roll('d100', 'loot'))" + kEnd), "", 50)["x"];
  };
  CHECK(total("c:roll('d6') c:chance(0.5, 'rain') c:battle(1, 2)") == total(""));
  CHECK(total("c:roll('d6', 'loot')") != total(""));
}

TEST_CASE("condition is by default the holdings with which a round began") {
  const std::string rounds =
      "c:result(1, 2, 2) c:end_round { holdings = {1, 9} } c:result(1, 2, 2) c:end_round { holdings = {5, "
      "5.0}";
  const Measured usual = measure_script(script_of(rounds + " } c:measure('x', c.round)"), "", 1);
  CHECK(usual["condition_after_loss"] == 1);
  CHECK(usual["brittle_rate"] == 0.5);
  CHECK(usual["x"] == 3);
  CHECK(measure_script(script_of(rounds + ", condition = {70, 0} }"), "", 1)["condition_after_loss"] == 70);
}

TEST_CASE("a script that never stops ends as it stands at 1000 rounds") {
  const Measured endless =
      measure_script(script_of("while true do pcall(function() c:battle(1, 2)" + kEnd + " end) end"), "", 3);
  CHECK(endless["rounds"] == 1000);
  CHECK(endless["cut_short_rate"] == 1);
  CHECK(measure_script(script_of("for _ = 1, 1000 do" + kEnd + " end"), "", 3)["cut_short_rate"] == 0);
}

TEST_CASE("nothing is left over from one campaign to the next") {
  const Measured counts = measure_script(R"(
    measures = {{key = "seen"}, {key = "top_roll"}}
    local calls, list = 0, {}
    )" + std::string(GENERATE("local rolled = 3.5", "local rolled = math.random(6)")) +
                                             R"(
    function play(c)
      calls, total, c.mark, math.mark = calls + 1, (total or 0) + 1, (c.mark or 0) + 1, (math.mark or 0) + 1
      table.insert(list, 1)
      c:measure("seen", calls * total * c.mark * math.mark * #list * #("a"):rep(1))
      getmetatable("").__index = nil
      c:measure("top_roll", rolled)
      c:end_round { holdings = {1, 1} }
      play = nil
    end)",
                                         "", 2000);
  CHECK(counts["seen"] == 1);
  check_near(counts.estimate_of("top_roll"), 3.5);
}

TEST_CASE("a slip in play is an error with its line and never a number") {
  const auto [body, part] = GENERATE(table<std::string, std::string>(
      {{"c:end_round { holdings = {1, 0/0} }", "holdings of seat 2 must be a number"},
       {"c:end_round { holdings = {'many', 1} }", "holdings of seat 1"},
       {"c:end_round { holdings = {1, 1}, condition = {-1e16, 1} }", "condition of seat 1"},
       {"c:winner(3)", "seat"},
       {"c:end_round { holdings = {1} }", "has 1 of the 2 entries"},
       {"c:end_round { holdings = {1, 1, [7] = 1} }", "entry for seat 7, but the seats are 1 to 2"},
       {"c:end_round { holdings = {z = 1, y = 1, a = 1, x = 1, w = 1} }", R"(entry for seat "a")"},
       {"getmetatable(c:battle(1, 2)).__gc = print", "index a boolean"},
       {"c:end_round { holdings = {1, 1}, out = {0, 1} }", "true or false, not 0"},
       {"c:end_round { holding = {1, 1} }", R"(has "holding", but can have only holdings)"},
       {"c:end_round()", "must be a table"},
       {"pcall(c.battle, c, 1, 3)", "the defender must be a seat from 1 to 2, not 3"},
       {"c:battle(2, 2)", "cannot fight itself"},
       {"c:battle(1, 2, {attacker_strength = 1})", "defender_strength must be a number"},
       {"c:battle(1, 2, {attacker_strength = -1, defender_strength = 1})", "not -1"},
       {"c:result(1, 2, true)", "seat 1 or 2, or nil for a draw"},
       {"c:measure('y', 1)", R"(no measure "y")"},
       {"c:measure('x', 0 / 0)", "nan"},
       {"c:measure('share', 2)", "from 0 to 1"},
       {"local _ = c.params.steak", R"(c.params has no "steak")"},
       {"c.roll('d6')", "with a colon"},
       {"c:roll('six')", "dice such as"},
       {"c:roll('d6/2')", "is d3. Or write math.ceil"},
       {"c:roll(6)", "in quotes"},
       {"c:chance(50)", "from 0 to 1"},
       {"c:pick(0)", "not 0"},
       {"c:pick(1, 6)", "a short name in quotes, not 6"},
       {"if c.carryover then end", "Did you mean carry_over?"},
       {"if c:battle(1, 2).winer then end", R"(a battle has no "winer")"},
       {"for i = 1, 300 do c:pick(2, 'roll ' .. i) end", "256 purposes"},
       {"local _ = nil + 1", "arithmetic on a nil"},
       {"error({})", "a table"}}));
  CAPTURE(body);
  check_says(error_of(script_of(body + kEnd)), {"test.lua:3: ", part, "--seed 1 --campaign 0"});
}

TEST_CASE("a script must record what it plays") {
  check_says(error_of(script_of("")), {"test.lua:4: play ended without calling c:end_round"});
  check_says(error_of(script_of(kEnd + " c:battle(1, 2)")), {"test.lua:4: play ended after a battle"});
}

TEST_CASE("mistakes in what a script declares are reported together") {
  check_says(error_of(R"(parameters = {
      { key = "stake", default = 30, max = 9 },
      { key = "rate", default = 1, max = 2.5 },
      { key = "two words", default = 1 },
      { key = "mode", default = "c", choices = { "a", "b" } },
      { key = "name", default = 1 },
      { key = "size", defualt = 1 },
    }
    measures = { { key = "rounds" } })"),
             {"8 mistakes", "function play(c)", "test.lua:2: parameter stake has a default of 30",
              "test.lua:3", "Write default = 1.0", "test.lua:4", "not among its choices",
              "test.lua:6: parameter name has a key that is already in use", "has defualt",
              "test.lua:9: measure rounds"});
  check_says(error_of("\nparameters = { stake = 3 }"), {"test.lua:2: parameters must be a list"});
  check_says(error_of("function play(c)\n  if c then\nend"), {"test.lua:3", "'end' expected"});
  check_says(refusal([] { load_rules(registry(), "script", {"code="}); }), {"need a line such as script ="});
}

TEST_CASE("a script's parameters take their types from their defaults") {
  const std::string code = R"(
    parameters = { { key = "maxSize", default = 2, min = 1, max = 5 }, { key = "share", default = 0.5 }, { key = "on", default = false },
                   { key = "pay", default = "d6" }, { key = "mode", default = "a", choices = { "a", "bb" } }, { key = "players", default = 3, max = 4 } }
    measures = { { key = "x" } }
    function play(c)
      local p = c.params
      c:measure("x", p.maxSize + p.share + (p.on and 10 or 0) + c:roll(p.pay) + 1000 * #p.mode + 10000 * c.players)
      c:end_round { holdings = { 1, 1, 1 } }
    end)";
  CHECK(measure_script(code, "MAXSIZE=4 share=0.25 on=true pay=d1+99 mode=BB", 1)["x"] == 32'114.25);
  check_says(refusal([&] { measure_script(code, "maxsize=2.5 pay=six mode=c players=5 shar=1", 1); }),
             {"5 mistakes", "as in 6.0", "The nearest is share"});
}

TEST_CASE("a script's story has a frame for each round, whatever its notes say") {
  const auto campaign = prepare(rules_with_code(script_of(R"(
    for round = 1, 3 do
      c:say("\n\nRound 9\n" .. (" "):rep(200) .. "\n" .. ("word "):rep(50))
      c:battle(1, 2)
      c:end_round { holdings = { c:roll("d6"), round }, out = { false, round == 3 } }
    end
    c:say("\nThe end"))")));
  BlockPlayer player(*campaign, 4);
  player.play_alone(0);
  const Story story = campaign->tell(4, 7);
  REQUIRE(story.frames.size() == 4);
  for (int round = 1; round <= 3; ++round) {
    const Story::Frame& frame = story.frames[round - 1];
    CHECK(frame.title == fmt::format("Round {}", round));
    CHECK(frame.round == round);
    CHECK(are_same(frame.standings, player.history().standings(round - 1, 7)));
  }
  CHECK(story.frames[2].lines.back() == "  The end");
  CHECK(story.frames[3].round == 0);
  CHECK(story.failure.empty());
}

TEST_CASE("a script that fails part way keeps the frames so far") {
  const auto campaign = prepare(rules_with_code(script_of(kEnd + " c:say('next') error('lost')")));
  const Story story = campaign->tell(1, 0);
  CHECK(story.failure == "code:3: lost");
  CHECK(story.text() == "Round 1\n  Holdings: Player 1 has 1, Player 2 has 1.\n\n  next\n");
  CHECK_THROWS_AS(campaign->narrate(1, 0), BrokenStory);
}

TEST_CASE("a script's mistakes have the key and the line of its code") {
  const auto [code, lines] =
      GENERATE(table<std::string, std::vector<int>>({{"\nfunction play(", {2}},
                                                     {script_of("error('lost')"), {3}},
                                                     {"\nmeasures = {{key = 'rounds'}}", {1, 2}}}));
  const bool is_file = GENERATE(false, true);
  const Scratch scratch;
  std::vector<int> found;
  try {
    play(*prepare(is_file ? load_rules(registry(), scratch.write("test.lua", code)) : rules_with_code(code)),
         1);
  } catch (const InputError& error) {
    for (const Mistake& mistake : error.mistakes()) {
      CHECK(mistake.key == (is_file ? "script" : "code"));
      CHECK(mistake.place.source.ends_with(is_file ? "test.lua" : "code"));
      found.push_back(mistake.place.line);
    }
  }
  CHECK(found == lines);
}

}  // namespace wargauge::test
