#include "experiments/explain/shortlist.hpp"

#include <fmt/format.h>

#include "analysis/difference.hpp"
#include "experiments/explain/causes.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/values.hpp"
#include "report/findings.hpp"
#include "report/pages.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// Thirty rules, of which r1 to r3 add so much to the chance of trouble. Switching any off changes the luck.
Rules thirty_rules(const std::string& effects) {
  return load_rules(registry(), "script",
                    {"players=2", fmt::format(R"(code=
parameters = {{}}
for i = 1, 30 do parameters[i] = {{ key = "r" .. i, default = true }} end
measures = {{ {{ key = "trouble", kind = "rate" }} }}
local effects = {{ {} }}
function play(c)
  local chance = 0.3
  for i, rule in ipairs(parameters) do
    if c.params[rule.key] then chance = chance + (effects[i] or 0) else for _ = 1, i do c:chance(0.5) end end
  end
  c:measure("trouble", c:chance(chance))
  c:end_round {{ holdings = {{ 1, 1 }} }}
end)",
                                              effects)});
}

std::vector<Quantity> trouble_in(const ExplainSetup& setup) {
  return {find_quantity(setup.shape.measures, "trouble")};
}

double campaigns_in(const std::vector<Heat>& heats) {
  double all = 0;
  std::uint64_t before = 0;
  for (const auto& [rules, campaigns] : heats)
    all += static_cast<double>(rules * (campaigns - std::exchange(before, campaigns)));
  return all;
}

}  // namespace

TEST_CASE("heats keep to their budget, and are needed only if it is short") {
  CHECK(plan_heats(9, 20'000, 180'000) == std::vector<Heat>{{9, 20'000}});
  CHECK(plan_heats(4, 20'000, 70'000) == std::vector<Heat>{{4, 20'000}});
  CHECK(plan_heats(30, 100, 900) == std::vector<Heat>{{30, 100}});
  for (const double budget : {70'000.0, 180'000.0}) {
    for (std::size_t rules = 10; rules <= 60; ++rules) {
      const std::vector<Heat> heats = plan_heats(rules, 20'000, budget);
      REQUIRE(heats.size() == 3);
      CHECK(heats.front().rules == rules);
      CHECK(heats[1].campaigns % kGroups == 0);
      CHECK(heats.back().campaigns <= 20'000);
      CHECK(campaigns_in(heats) < 1.05 * budget);
    }
  }
}

TEST_CASE("a rule goes on for what it may do, and an assumption waits its turn") {
  const auto suspect = [](double low, double high, bool is_assumed = false) {
    return Suspect{is_assumed, {Estimate{(low + high) / 2, Interval{0, low, high}}}};
  };
  const std::vector<Suspect> all = {suspect(-0.02, -0.02),   suspect(-0.9, -0.8, true), suspect(-0.1, 0.1),
                                    {false, {std::nullopt}}, suspect(0.2, 0.3),         suspect(-0.3, -0.2)};
  using Places = std::vector<std::size_t>;
  CHECK(likeliest_to_matter(all, 1) == Places{5});
  CHECK(likeliest_to_matter(all, 3) == Places{2, 4, 5});
  CHECK(likeliest_to_matter(all, 5) == Places{0, 1, 2, 4, 5});
}

TEST_CASE("a shortlist names the rules that playing all in full does, from the same figures", "[release]") {
  const ExplainSetup setup(registry(), thirty_rules("0.1, 0.25, -0.15"), 1, 1);
  const Blame blame = shortlist_causes(setup, trouble_in(setup), 3072);
  const Ranking& found = blame.rankings.at(0);
  const Ranking full = rank_causes(setup, trouble_in(setup), {3072}).rankings.at(0);
  CHECK(blame.is_shortlisted);
  CHECK(find_cause(found).conclusion == find_cause(full).conclusion);
  CHECK(found.as_written->value == full.as_written->value);
  CHECK(found.causes.at(found.lowerer.value()).parameter.key == "r3");

  const Cause& raiser = found.causes.at(found.raiser.value());
  const Estimate& exact = *full.causes.at(full.raiser.value()).change.difference;
  CHECK(found.campaigns_of(raiser) == 3072);
  CHECK(raiser.change.difference->value == exact.value);
  CHECK_THAT(raiser.change.difference->half_width(),
             WithinAbs(exact.half_width() * stretch_for_all(kGroups, 3), 1e-12));

  // One that went out first has just the figure that so many campaigns give.
  const Cause early =
      std::ranges::min(found.causes, {}, [&](const Cause& cause) { return found.campaigns_of(cause); });
  REQUIRE(found.campaigns_of(early) == 256);
  const auto& [parameter, as_written, change] = early;  // as a program for 1.0.0 may
  const Ranking brief = rank_causes(setup, trouble_in(setup), {256}).rankings.at(0);
  const auto key_of_cause = [](const Cause& cause) { return cause.parameter.key; };
  CHECK(change.difference->value ==
        std::ranges::find(brief.causes, parameter.key, key_of_cause)->change.difference->value);

  const std::map<std::string, double> effects = {{"r1", -0.1}, {"r2", -0.25}, {"r3", 0.15}};
  CHECK(std::ranges::count_if(found.causes, [&effects](const Cause& cause) {
          const double truth = effects.contains(cause.parameter.key) ? effects.at(cause.parameter.key) : 0;
          const Interval& interval = *cause.change.difference->interval;
          return truth < interval.low || truth > interval.high;
        }) <= 3);
  check_says(explain_page(setup, price_bad_night(setup, 0, {2}), blame).assumptions.at(1),
             {"for the first 256 campaigns", "up to 3,072", "--campaigns 3072"});
}

TEST_CASE("a rule is not said to do most while one that had fewer campaigns may do as much", "[release]") {
  const ExplainSetup setup(registry(), thirty_rules("0.05"), 1, 1);
  const Answer answer = find_cause(shortlist_causes(setup, trouble_in(setup), 3072).rankings.at(0));
  CHECK(answer.conclusion == R"(Of those with a clear effect, the rule "R1" does most to raise "Trouble".)");
  check_says(answer.evidence.at(0), {"had fewer campaigns, and may do as much."});
}

TEST_CASE("a flag is named for what it does") {
  const auto finding = [](const std::string& doc) {
    const Rules rules = load_rules(registry(), "script", {"players=2", R"(code=
parameters = { { key = "curse", default = true, doc = ")" + doc + R"(" } }
measures = { { key = "trouble", kind = "rate" } }
function play(c)
  c:measure("trouble", c.params.curse and 1 or 0)
  c:end_round { holdings = { 1, 1 } }
end)"});
    const ExplainSetup setup(registry(), rules, 1, 1);
    return find_cause(rank_causes(setup, trouble_in(setup), {256}).rankings.at(0)).conclusion;
  };
  check_says(finding("If true, losers are cursed."), {R"(The rule "Losers are cursed" does most)"});
  check_says(finding("If false, nobody is cursed."), {R"(The rule "curse" does most)"});
}

TEST_CASE("a rule that fails only in campaigns which were not asked for can be switched off") {
  const Rules rules = load_rules(registry(), "script", {"players=2", R"(code=
parameters = { { key = "guard", default = true } }
measures = { { key = "trouble", kind = "rate" } }
function play(c)
  if c:chance(0.03) and not c.params.guard then error("unguarded") end
  c:end_round { holdings = { 1, 1 } }
end)"});
  const ExplainSetup setup(registry(), rules, 1, 1);
  CHECK(rank_causes(setup, trouble_in(setup), {2}).notes.empty());
  CHECK(rank_causes(setup, trouble_in(setup), {256}).notes.size() == 1);
}

}  // namespace wargauge::test
