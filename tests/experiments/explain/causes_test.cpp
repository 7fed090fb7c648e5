#include "experiments/explain/causes.hpp"

#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "report/findings.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// The chance of trouble is a sum, so each part's effect is known.
constexpr const char* kSum = R"(code=
parameters = {
  { key = "small", default = 0.05, off = 0 }, { key = "large", default = 0.2, off = 0 },
  { key = "cure", default = true }, { key = "weather", default = 0.3, off = 0, assumed = true },
  { key = "idle", default = "d6", off = "d1" }, { key = "unused", default = 0, off = 0 },
  { key = "fixed", default = 3 }, { key = "vital", default = 1, off = 0 },
}
measures = { { key = "trouble", kind = "rate" }, { key = "calm", kind = "rate" } }
function play(c)
  local p = c.params
  local trouble = c:chance(0.1 + p.small + p.large + p.weather - (p.cure and 0.1 or 0) + 0 // p.vital)
  c:measure("trouble", trouble)
  c:measure("calm", not trouble)
  c:end_round { holdings = { 1, 1 } }
end)";

Blame blame_for(const Rules& rules, const std::string& quantity, std::uint64_t campaigns) {
  const ExplainSetup setup(registry(), rules, 1, 1);
  return rank_causes(setup, {find_quantity(setup.shape.measures, quantity)}, {campaigns});
}

Strings keys_in(const Ranking& ranking) {
  Strings keys;
  for (const Cause& cause : ranking.causes) keys.push_back(cause.parameter.key);
  return keys;
}

}  // namespace

TEST_CASE("rules are ranked by their known effects, and an assumption is never blamed", "[release]") {
  const Blame blame = blame_for(load_rules(registry(), "script", {kSum, "players=2"}), "trouble", 10'000);
  const Ranking& ranking = blame.rankings.at(0);
  REQUIRE(keys_in(ranking) ==
          Strings{"weather", "large", "cure", "small", "battle.strength_exponent", "battle.loss_sd", "idle"});
  for (const auto& [place, effect] : {std::pair(0, -0.3), {1, -0.2}, {2, 0.1}, {3, -0.05}, {6, 0}})
    check_near(ranking.causes[place].change.difference, effect);
  // On shared luck only one campaign in twenty differs. Apart, the error would be 0.007.
  CHECK(ranking.causes[3].change.difference->interval->std_error < 0.003);
  CHECK(ranking.causes[4].change.verdict == Verdict::negligible);
  CHECK(find_cause(ranking).conclusion == R"(The rule "Large" does most to raise "Trouble".)");
  CHECK(ranking.lowerer == 2);
  check_says(blame.notes.at(0), {"vital cannot be switched off", "divide by zero"});
}

TEST_CASE("rules can be ranked by a difference of measures, and a tie is called one", "[release]") {
  const Rules rules = load_rules(registry(), "script", {kSum, "players=2", "small=0.2"});
  const Ranking ranking = blame_for(rules, "Trouble - calm", 4000).rankings.at(0);
  check_near(ranking.as_written, 0.4);
  check_near(ranking.causes[1].change.difference, -0.4);
  check_says(find_cause(ranking).conclusion, {R"(The rules "Small" and "Large", about equally, do most)"});
}

TEST_CASE("only what is in play is switched off, and skills all at once") {
  const Strings keys =
      keys_in(blame_for(hott_rules("break_point.rule=compared formulas.winter=2 player.2.skill=1"),
                        "spiral_rate", 256)
                  .rankings.at(0));
  for (const char* key :
       {"break_point.rule", "break_point.far_lower_at", "formulas.winter", "player.*.skill"})
    CHECK(std::ranges::count(keys, key) == 1);
  for (const char* key : {"winter.per_province", "morale.loss_scale", "formulas.break_point"})
    CHECK(std::ranges::count(keys, key) == 0);
}

TEST_CASE("a script's off value must be one that the parameter can have") {
  const std::string declared =
      GENERATE("default = 3, min = 1, max = 5, off = 0", "default = 3, off = 0.5", "default = true, off = 0",
               "default = 'd6', off = 'none'", "default = 'a', choices = { 'a' }, off = 'b'");
  check_says(refusal([&] {
               load_rules(registry(), "script",
                          {"code=parameters = { { key = 'x', " + declared + " } } function play(c) end"});
             }),
             {"parameter x has off = ", "which is not"});
}

}  // namespace wargauge::test
