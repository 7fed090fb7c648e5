#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

// The first battle's winner wins the second three times in four.
constexpr const char* kDuelRecipe = R"(system = "recipe"
players = 2
rounds = 2
tracks = { score = 0, army = 1 }
battle = { strength = "army", strength_exponent = 1 }
rules.victory = { when = "won", add = { score = 1 } }
rules.prize = { when = "won", add = { army = 2 } }
standings = { by = "score", condition = "army" }
)";

}  // namespace

TEST_CASE("explain forces a recipe's first battle, and blames its rule by name") {
  const Scratch scratch;
  scratch.write("duel.toml", kDuelRecipe);
  const std::string said =
      unwrapped(succeed(scratch, R"("$W" explain duel.toml --campaigns 20000 --no-report --out o)"));
  check_says(said, {R"(The rule "prize" does most to raise what an opening win is worth)",
                    R"(The rule "prize" does most to raise how often a lost round is followed by another)",
                    R"(Without "victory" everyone ends level in score)",
                    "They begin the next round with army of 3 on average after a win, and 1 after a loss"});
  const std::size_t at =
      said.find("They win their next battle ") + std::string("They win their next battle ").size();
  CHECK_THAT(std::stod(said.substr(at)), WithinAbs(75, 1.5));
}

TEST_CASE("a recipe is tuned, compared with one that adds a rule, and repeated from its record") {
  const Scratch scratch;
  scratch.write("duel.toml", kDuelRecipe);
  scratch.write("aid.toml", "extends = 'duel.toml'\nrules.aid = { when = 'lost', add = { army = 2 } }\n");
  check_says(unwrapped(succeed(
                 scratch,
                 R"("$W" tune duel.toml --goal 'repeat_loss_rate<0.62' --campaigns 20000 --no-report --out t \
    --vary rules.prize.add.army=0..2:0.5)")),
             {"Change rules.prize.add.army from 2 to 0.5."});
  check_says(
      unwrapped(succeed(
          scratch,
          R"("$W" compare duel.toml aid.toml --campaigns 20000 --no-report --out c --set rules.aid.add.army=1.5
    cd c && "$W" $(tail -1 repeat.txt | cut -d' ' -f2-) --no-report --out again >/dev/null && cmp compare.csv again/compare.csv)")),
      {"rules.aid.add.army = 1.5.", "makes losses spiral less"});
  scratch.write("asks.toml", "extends = 'duel.toml'\nmeasures.rich = { value = 'army > 2' }\n");
  const std::string fewer =
      unwrapped(succeed(scratch, R"("$W" compare aid.toml asks.toml --campaigns 2000 --no-report --out f)"));
  check_says(fewer, {"makes losses spiral more", "It does without rules.aid."});
  CHECK(fewer.find("not measured alike") == std::string::npos);
  check_says(unwrapped(succeed(scratch, R"(sed '/victory/{h;d};/prize/G' duel.toml >turned.toml
    "$W" compare duel.toml turned.toml --campaigns 2000 --no-report --out g)")),
             {"the same as those of duel, but in another order."});
}

TEST_CASE(
    "a map that names its owners leaves start_land inactive, and a recipe's first measure heads its "
    "verdict") {
  const Scratch scratch;
  scratch.write("isle.toml", "grid = '1 . 2'\n");
  scratch.write("war.toml",
                "system = 'recipe'\nplayers = 2\nrounds = 1\nmap = { file = 'isle.toml', start_land = 2 "
                "}\nmeasures.held = { at = 'end', value = 'total(land)' }\n");
  const Ending run = shell(scratch, R"("$W" run war.toml --campaigns 100 --no-control --no-report --out o)");
  check_says(unwrapped(run.out + run.err), {"map.start_land is inactive", "Held: 3."});
}

TEST_CASE("a formula that fails in play names a campaign whose replay fails there too") {
  const Scratch scratch;
  scratch.write("duel.toml", std::string(kDuelRecipe) +
                                 "rules.share = { when = 'round = 2', add = { army = '1 / (d100 - 1)' } }\n");
  const Ending run = shell(scratch, R"("$W" run duel.toml --no-report --out o)");
  CHECK(run.status == 2);
  check_says(run.err, {"duel.toml:9: rules.share.add.army, for Player ",
                       " in round 2: this divides by zero\n    1 / (d100 - 1)\n      ^\n"});
  const Ending replay = shell(scratch, "\"$W\" " + run.err.substr(run.err.find("replay duel.toml")));
  CHECK(replay.status == 2);
  CHECK(run.err.starts_with(replay.err));
  check_says(replay.out, {"Round 2", "prize: Player "});
}

}  // namespace wargauge::test
