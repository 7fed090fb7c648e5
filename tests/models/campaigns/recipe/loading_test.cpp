#include <fmt/format.h>

#include "experiments/axis.hpp"
#include "experiments/inactive.hpp"
#include "experiments/write_rules.hpp"
#include "tests/models/campaigns/recipe/written.hpp"

namespace wargauge::test {
namespace {

const std::string kLeagueRecipe = R"toml(rounds = 4
  custom = { prize = 100, help = { default = 0.5, min = 0, max = 1, step = 0.25, off = 0, doc = "Help" } }
  choices.bold = true
  player.2.bold = false
  tracks = { score = 0, army = { start = "d6x100", min = 100 } }
  tables.loot = { "2-6" = 0, "7" = "d6", "8+" = 0.5 }
  tables.pay = { columns = ["1-3", "4+"], "1" = [1, "d3"], "2+" = [3, 4] }
  battle.strength = "army + help * enemy.army + bold"
  rules."the spoils" = { when = "won", add = { score = 3, army = "prize + loot(2d6) + pay(d6, d6)" } }
  standings.by = ["score", "min(army, 500)"]
  measures.rich = { at = "end", value = "army > 500" }
  )toml";

}  // namespace

TEST_CASE("a recipe is written out as it was read") {
  const Scratch scratch;
  const Rules rules = load_recipe(kLeagueRecipe, {"tracks.score=0.5", "tables.pay.2+=5,6"});
  const Rules again = load_rules(registry(), scratch.write("again.toml", write_rules(rules)));
  CHECK(write_rules(again) == write_rules(rules));
  CHECK(play(*prepare(again), 300) == play(*prepare(rules), 300));
  CHECK(again.schema->find("custom.help")->off == Value(0));
  CHECK(again.value("tables.pay.2+.2") == Value(6));
}

TEST_CASE("a file that extends a recipe changes its lines, and its rules come last") {
  const Scratch scratch;
  scratch.write("base.toml", R"(system = "recipe"
    rounds = 1
    tracks.gold = 1
    rules.tax = { add = { gold = 1 } }
    rules.fee = { add = { gold = 100 } }
    measures.gold = { at = "end", value = "gold" })");
  const std::string child = scratch.write("child.toml", R"(extends = "base.toml"
    tracks.gold = { start = 2 }
    rules.boom = { set = { gold = "gold * 10" } }
    rules.fee.enabled = false
    rules.tax.add.gold = 2.5)");
  CHECK(Measured(child, "", 2)["gold"] == 45);
}

TEST_CASE("a recipe's numbers are varied in ones, in fractions or as formulas") {
  const Rules rules = load_recipe(kLeagueRecipe);
  const auto span_of = [&rules](const std::string& text) {
    return Axis(*rules.schema, request_axis("--vary", text), false).span();
  };
  CHECK(span_of("rules.the spoils.add.score") == "0..6");
  CHECK(span_of("rules.the spoils.add.score=0..1:0.5") == "0..1:0.5");
  CHECK(span_of("rules.the spoils.add.army=1..3") == "1..3");
  CHECK(span_of("rounds=4,d6+4") == "4,d6+4");
  CHECK(Axis(*rules.schema, request_axis("--vary", "rounds=4..6,d6+4"), false).levels() == 4);
  CHECK(span_of("custom.help") == "0..1:0.25");
  CHECK(span_of("tracks.score=1..2") == "1..2");
  check_says(refusal([&] { span_of("custom.help=0..2"); }), {"from 0 to 1"});
  check_says(refusal([&] { span_of("measures.rich.value=1,2"); }), {"cannot be varied"});
}

TEST_CASE("a mistake in a recipe's parts names its line and its cause") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"rules.pay = { add = { scor = 1 } }", R"(no track "scor". The nearest is "score")"},
      {"rules.pay = { wen = 'won', add = { score = 1 } }", "The nearest is rules.pay.when"},
      {"rules.pay = { add = { enemy.score = 1 } }", "own tracks"},
      {"rules.pay = { add = { score = 1 }, set = { score = 2 } }", "both adds to score and sets it"},
      {"rules.pay = { when = 'won' }", "changes nothing"},
      {"rules.pay = { at = 'later', add = { score = 1 } }", "round_end"},
      {"rules.pay = { score = 1 }", "add = { score = 1 }, or set"},
      {"rule.pay.add.score = 1", "The nearest is rules.pay.add.score"},
      {"rules.pay = { let = { score = 'd6' }, add = { score = 1 } }", "no other meaning"},
      {"rules.pay = { repeat = 'won', at = 'end', add = { score = 1 } }", "known only with"},
      {"tracks.until = 'score > 3'", "above the first [heading]"},
      {"tracks.army = 'gold * 2'\ntracks.gold = 5", R"("gold" has no value yet)"},
      {"until = 'score > min(5, 2,000)'", "no commas"},
      {"rules.pay.add.score = '10d6 > 3'", "hits(10, 4)"},
      {"rules.pay.add.score = '5d10 >= 7'", "hits(5, 7, 10)"},
      {"4+ = 1", "straight quotes"},
      {"rules.pay.add = { score = 2d6 }", "dice and formulas in straight quotes"},
      {"rules.pay.add = {\nscore = 1 }", "on one line"},
      {"tracks.rank = 1", "already has a meaning"},
      {"tracks.d6 = 1", "already has a meaning"},
      {"formulas.score = 1", "Rename one"},
      {"custom.luck = 'd6'", "[formulas]"},
      {"custom.luck = { min = 1 }", "needs a default"},
      {"tracks.gold = { start = 1, min = 2 }", "must not be above"},
      {"tracks.gold = '2.000'", "no commas or points"},
      {"tables.loot = { '1-3' = 1, '3+' = 2 }", "overlap: both hold 3. To drop a row"},
      {"tables.loot = { columns = [1, 2], '1' = [1] }", "a list of 2 values"},
      {"measures.rounds = { value = 1 }", "every campaign has"},
      {"measures.mine = { when = 'won' }", "needs a value"},
      {"formulas = { a = 'b', b = 'a + 1' }\nuntil = 'a'", "goes round in a loop"},
      {"standings.by = 'rank'", "cannot use it"},
      {"pairing.playoff = 8", "must not be above players"},
      {"pairing = { rule = 'knockout', when = 'd6 > 1' }", "nobody can sit out"},
      {"pairing.rule = 'map'", "needs a map"},
      {"pairing.prefer = 'target.mien'\nmap = { hexes = 2, features = { mine = 1 } }",
       R"(The nearest is "mine")"}};
  for (const auto& [lines, cause] : cases) {
    INFO(lines);
    check_says(refusal([&] { load_recipe("rounds = 2\ntracks.score = 0\n" + lines); }),
               {"mine.toml:4: ", cause});
  }
  check_says(refusal([] { load_recipe("players = 4"); }), {"nothing ends this campaign"});
  check_says(refusal([] { load_recipe("rounds = 'weeks'\ntracks.weeks = 6"); }), {"put it under [custom]"});
  check_says(refusal([] { load_recipe("rounds = 'd6/2'"); }), {"mine.toml:2: ", "d3", "ceil"});
}

TEST_CASE("formulas that double at each mention are refused, and not followed") {
  std::string text = "rounds = 1\nuntil = 'f40'\nformulas.f0 = 'wins'\n";
  for (int depth = 1; depth <= 40; ++depth)
    text += fmt::format("formulas.f{0} = 'f{1} + f{1}'\n", depth, depth - 1);
  check_says(refusal([&] { load_recipe(text); }), {"limit of 20,000"});
}

TEST_CASE("whatever has no part in a recipe's play gets a note") {
  CHECK(inactive_settings(load_recipe(kLeagueRecipe)).empty());
  const Strings notes = inactive_settings(load_recipe(R"(rounds = 2
    custom.spare = 1
    tracks = { gold = 0, fame = 0 }
    rules.grow = { add = { gold = "gold + 1" } }
    rules.rest = { when = "bye", add = { fame = 1 } }
    rules.rare = { when = "chance(0.001) and fame = 0", add = { gold = 1 } })"));
  REQUIRE(notes.size() == 4);
  check_says(notes[0], {"rules.rest.when", R"(at = "round_end")"});
  CHECK(notes[1] == "tracks.gold has no part in play: nothing else reads it");
  CHECK(notes[2] == "custom.spare is inactive: no formula uses it");
  CHECK(notes[3] == "rules.rest never fired in a trial of 16,000 campaigns");
  const Strings doubts = inactive_settings(
      load_recipe("rounds = 'min(4, 1,500)'\ntracks.a = 0\nuntil = 'a'\nrules.r = { let.b = 1, add.a = 1 }"));
  REQUIRE(doubts.size() == 2);
  check_says(doubts[0], {"in rounds, a comma between digits parts two values"});
  CHECK(doubts[1] == "rules.r.let.b is inactive: no formula uses it");
}

TEST_CASE("every built-in recipe is short, and has no notes") {
  int recipes = 0;
  for (const auto& [name, text] : registry().rule_files) {
    if (!name.starts_with("recipe")) continue;
    INFO(name);
    ++recipes;
    CHECK(std::ranges::count(text, '\n') < 60);
    CHECK(inactive_settings(load_rules(registry(), name)) == Strings());
  }
  CHECK(recipes == 7);
}

TEST_CASE("the recorded playthrough of a recipe is current") {
  CHECK(registry().make_preparer()(load_rules(registry(), "recipe/hex-map", {"rounds=4"}))->narrate(1, 3) ==
        read_source("tests/models/campaigns/recipe/playthrough.txt"));
}

}  // namespace wargauge::test
