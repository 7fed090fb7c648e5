#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "tests/models/campaigns/script/scripts.hpp"
#include "tests/models/kit/carded_block.hpp"

namespace wargauge::test {
namespace {

// A round robin of three rounds, with a point for a win. `share` is whether seat 1 ends alone in front.
const std::string kResumable = "start = { score = 0, Army = 'stake', out = false }\n" + script_of(R"(
  local score = c.start.score
  for round = c.round, 3 do
    for one, other in c:pair('round_robin') do
      local winner = c:battle(one, other).winner
      score[winner] = score[winner] + 1
    end
    c:end_round { holdings = score }
  end
  c:measure('x', c.start.Army[2])
  c:measure('share', score[1] > score[2])
  c:places(c:standings(score)))");

}  // namespace

TEST_CASE("a script's last rounds from a position have their exact answer") {
  const Measured league = measure_script(
      kResumable, "battle.draw_rate=0 start.round=1 player.2.start.score=1 player.2.start.army=2.5", 4000);
  CHECK(league["rounds"] == 2);
  CHECK(league["x"] == 2.5);
  check_near(league.estimate_of("share"), 0.25);
  CHECK(measure_script(kResumable, "battle.draw_rate=0 stake=7", 1)["x"] == 7);
  check_says(error_of(kResumable, "start.round=3"), {"start.round = 3", "nothing left to play"});
}

TEST_CASE("a script's opening position is a plain run") {
  const auto run = [](const Strings& settings) {
    return play(*prepare(load_rules(registry(), "script", settings)), 200);
  };
  CHECK(run({}) == run({"start.round=0", "player.1.start.towns=3", "player.6.start.towns=3"}));
}

TEST_CASE("a script under way goes on with its fixtures and its rounds' numbers") {
  const std::string settings = "players=4 battle.draw_rate=0";
  const CardedBlock whole(*prepare(rules_with_code(kResumable, settings)));
  const auto rest = prepare(rules_with_code(kResumable, settings + " start.round=2 player.3.start.score=9"));
  const CardedBlock last(*rest);
  REQUIRE(last.cards[0].games.size() == 2);
  for (int game = 0; game < 2; ++game) {
    CHECK(last.cards[0].games[game].round == 0);
    CHECK(last.cards[0].games[game].attacker == whole.cards[0].games[4 + game].attacker);
    CHECK(last.cards[0].games[game].defender == whole.cards[0].games[4 + game].defender);
  }
  CHECK(last.cards[0].players_ahead.at(2) == 0);
  CHECK(last.history.winners(0) == Winners(4));
  const Story::Frame first = rest->tell(1, 0).frames.front();
  CHECK(first.title == "Round 3");
  CHECK(first.round == 1);
}

TEST_CASE("a script's position is written out and read back") {
  const Rules rules = rules_with_code(
      kResumable,
      "players=3 start.round=1 player.2.start.score=1.5 player.3.start.out=true player.1.start.left=true");
  const Scratch scratch;
  const Rules again = load_rules(registry(), scratch.write("position.toml", write_rules(rules)));
  for (const std::string& key : rules.keys()) {
    if (key != "code") CHECK(again.value(key) == rules.value(key));
  }
}

TEST_CASE("a script gives the places and its own games to a scorecard") {
  const auto card_of = [](const std::string& places) {
    const std::string body = "c:result(1, 2, 2) c:match(3, 4, 1, 1) c:end_round { holdings = c:each(0) } ";
    return CardedBlock(*prepare(rules_with_code(script_of(body + places), "players=4"))).cards[0];
  };
  CHECK(card_of("").games.size() == 2);
  CHECK(card_of("c:places { 3, 1 }").players_ahead == std::vector{1, 2, 0, 2});
  CHECK(card_of("c:places(c:standings { 5, 9, 5, 1 })").players_ahead == std::vector{1, 0, 1, 3});
  check_says(refusal([&] { card_of("c:winner(1) c:places { 2 }"); }), {"different winners"});
  check_says(refusal([&] { card_of("c:places {}"); }), {"the winner"});
}

TEST_CASE("a script keeps any start or attendance or places of its own") {
  const auto [top, body] = GENERATE(table<std::string, std::string>(
      {{"start = { score = 0 }", "assert(rawget(c, 'start') == nil)"},
       {"start = { score = 0 }", "assert(c.start == nil) c.start = { score = 5 } assert(c.start.score == 5)"},
       {"start = { {} }", "assert(c.start == nil and c.present == nil and rawget(c, 'places') == nil)"},
       {"parameters = {{key = 'start', default = 2}, {key = 'attendance', default = 0.5}} start = { a = 1 }",
        "assert(c.start == nil and c.params.start == 2 and c.params.attendance == 0.5)"},
       {"parameters = {{key = 'skill_doubt', default = 2, choice = true}}", "assert(c.skills[1] == 0)"}}));
  const Rules rules = rules_with_code(
      top + " function play(c) " + body + " c:end_round { holdings = c:each(0) } end", "players=2");
  CHECK(rules.schema->find("start.round") == nullptr);
  check_says(rules.schema->start_limits, {"declares no starting state"});
  CHECK(prepare(rules)->tell(1, 0).failure.empty());
}

TEST_CASE("a starting state that will not do is explained where it is read") {
  check_says(error_of("start = { score = {} }" + script_of("local score = c.start.score")),
             {"For c.start, declare a table"});
}

}  // namespace wargauge::test
