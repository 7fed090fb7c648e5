#include "report/way_ranges.hpp"

#include "experiments/load_rules.hpp"
#include "report/pages.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// Eight fair games, but for an edge to whoever won the last; and a die that has no part in them.
constexpr const char* kMomentum = R"(system = "recipe"
players = 2
rounds = 8
custom = { momentum = 0.0, sides = 2 }
choices.nerve = 0
battle.edge = "momentum * (streak > 0) + 0 * nerve"
measures.one_rate = { at = "end", value = "roll(1, sides) = 1", doc = "Share of ones." }
)";

OtherWay bold(double momentum) {
  return {"how the players play", "if players are bold", {{"custom.momentum", momentum}}};
}

Rules with_ways(const Strings& settings, std::vector<OtherWay> ways) {
  const Scratch scratch;
  Rules rules = load_rules(registry(), scratch.write("a.toml", kMomentum), settings);
  auto schema = std::make_shared<Schema>(*rules.schema);
  schema->other_ways = std::move(ways);
  rules.schema = schema;
  return rules;
}

std::vector<Answer> verdict_over(const Strings& settings, std::vector<OtherWay> ways) {
  Trial trial(registry(), with_control(with_ways(settings, std::move(ways))), 1, 2, Depth::rounds);
  trial.play({65'536});
  return run_page(trial, std::nullopt, nullptr, play_other_ways(registry(), trial, 2)).verdict;
}

const Answer& answer_on(const std::vector<Answer>& verdict, const std::string& word) {
  const auto found = std::ranges::find_if(
      verdict, [&word](const Answer& answer) { return answer.conclusion.find(word) != std::string::npos; });
  REQUIRE(found != verdict.end());
  return *found;
}

}  // namespace

// With an edge of ln 4 to the last winner, a loss is followed by another 80% of the time.
TEST_CASE("an answer that other players would overturn gives its range, and follows those that hold") {
  const std::vector<Answer> verdict = verdict_over({}, {bold(std::log(4.0))});
  const Answer& spiral = answer_on(verdict, "spiral");
  CHECK(spiral.conclusion == "Whether losses spiral hangs on how the players play.");
  check_says(spiral.evidence.at(0), {"followed by another 49.9% to 79.9% of the time",
                                     "with these players and readings; 79.9%", "if players are bold"});
  check_says(spiral.evidence.at(1), {"With these players and readings: losses do not spiral"});
  CHECK(std::ranges::is_partitioned(verdict, [](const Answer& answer) { return !answer.hangs; }));
  CHECK_FALSE(verdict.front().hangs);
  CHECK_FALSE(answer_on(verdict, "Share of ones").hangs);
}

TEST_CASE("an answer that holds in kind says that only its size hangs") {
  CHECK(answer_on(verdict_over({"custom.momentum=2"}, {bold(0.4)}), "spiral").conclusion ==
        "Losses spiral, but how far hangs on how the players play.");
  const Answer held = answer_on(verdict_over({"custom.momentum=2"}, {bold(1.2)}), "spiral");
  CHECK(held.conclusion == "Losses spiral badly.");
  check_says(held.evidence.at(1), {"depending on how the players play"});
}

TEST_CASE("a bare figure becomes a range, and luck alone makes none") {
  const OtherWay d10{"which die is meant", "if it is a d10", {{"custom.sides", std::int64_t{10}}}};
  const std::vector<Answer> verdict = verdict_over({}, {d10, bold(0.001)});
  check_says(verdict.back().conclusion, {"Share of ones: 9.7% to 50.2%, depending on which die is meant."});
  CHECK(std::ranges::count_if(verdict, &Answer::hangs) == 1);
}

TEST_CASE("a way that changes nothing is passed over, and one for all players overrules their own choices") {
  const Rules rules = with_ways({"player.2.nerve=3"}, {});
  CHECK_FALSE(rules_for(registry(), rules, {"", "", {{"custom.sides", std::int64_t{2}}}}));
  CHECK(rules_for(registry(), rules, bold(1))->settings.contains("player.2.nerve"));
  CHECK_FALSE(rules_for(registry(), rules, {"", "", {{"choices.nerve", std::int64_t{0}}}})
                  ->settings.contains("player.2.nerve"));
}

TEST_CASE("every other way of a built-in has values that a rule file could give") {
  for (const auto& system : registry().systems) {
    for (const OtherWay& way : system->schema()->other_ways) {
      CAPTURE(system->name(), way.words);
      Strings settings;
      for (const auto& [key, value] : way.settings) settings.push_back(key + '=' + to_text(value));
      const Rules rules = load_rules(registry(), system->name(), settings);
      for (const auto& [key, value] : way.settings) CHECK(rules.value(key) == value);
    }
  }
}

}  // namespace wargauge::test
