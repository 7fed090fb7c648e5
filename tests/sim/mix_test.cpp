#include "sim/mix.hpp"

#include <fmt/format.h>

#include "experiments/exploit/choices.hpp"
#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// Whoever rolls highest wins. One who rolls two dice beats one who rolls one 2 times in 3.
constexpr const char* kDuel = R"toml(system = "recipe"
players = 2
rounds = 1
choices.dice = { default = 1, min = 1, max = 2 }
tracks.score = 0
rules.roll = { at = "round_start", set = { score = "roll(dice, 1000000, 1)" } }
standings.by = ["score"]
measures.two_dice = { at = "end", value = "dice = 2" }
)toml";
constexpr const char* kThreeToOne = "[[mix]]\nweight = 3\n[[mix]]\nplays = { dice = 2 }\n";

Rules duel(const std::string& more, const Strings& settings = {}) {
  const Scratch scratch;
  return load_rules(registry(), scratch.write("duel.toml", kDuel + more), settings);
}

}  // namespace

TEST_CASE("intervals cover when players draw from a mix", "[release]") {
  const auto campaign = prepare(duel(kThreeToOne, {"player.1.dice=2"}));
  const double exact = 0.75 * 2 / 3 + 0.25 / 2;
  int wins_covered = 0;
  int draws_covered = 0;
  const auto covers = [](const Ratio& ratio, double value) {
    const Interval found = *estimate(ratio, MeasureKind::rate)->interval;
    return found.low <= value && value <= found.high ? 1 : 0;
  };
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Tally tally = play(*campaign, 2048, seed);
    wins_covered += covers(tally.of_seat(0, seat::win_rate), exact);
    draws_covered += covers(tally.measure(measure_index(campaign->shape(), "two_dice")), 1.25 / 2);
  }
  for (const int covered : {wins_covered, draws_covered}) {
    CHECK(covered >= 368);
    CHECK(covered <= 392);
  }
}

TEST_CASE("in every system, a seat plays just as the strategy that it drew") {
  const std::string name = GENERATE("hott", "hott/field", "warmaster", "blood-in-the-sand", "total-war",
                                    "recipe", "recipe/hex-map", "script");
  const Rules rules = with_mix(
      load_rules(registry(), name, name == "hott/field" ? Strings{"battle.samples=20"} : Strings{}), {});
  std::vector<WeightedStrategy> mix(2);
  for (const TriedChoice& choice : choices_to_try(rules, {})) {
    mix[0].plays[choice.parameter.key] = choice.values[1];
    mix[1].plays[choice.parameter.key] = choice.values.back();
  }
  REQUIRE(mix[0].plays != mix[1].plays);
  const Rules mixed = with_mix(rules, mix);
  const Preparer prepare_any = registry().make_preparer();
  const auto campaign = prepare_any(mixed);
  BlockPlayer player(*campaign, 1);
  player.play_alone(0, 4);
  for (int lane = 0; lane < 4; ++lane) {
    CAPTURE(name, lane);
    const DrawnStrategies drawn = MixDraw(mixed)(1, lane);
    Rules fixed = rules;
    for (int seat = 0; seat < rules.players(); ++seat)
      fixed = with_strategy(fixed, seat, mix[drawn[seat]].plays);
    const auto twin = prepare_any(fixed);
    BlockPlayer other(*twin, 1);
    other.play_alone(0, 4);
    REQUIRE(player.history().rounds[lane] == other.history().rounds[lane]);
    int differences = 0;
    for (int round = 0; round < player.history().rounds[lane]; ++round) {
      for (int seat = 0; seat < rules.players(); ++seat) {
        if (player.history().holdings(round, seat, lane) != other.history().holdings(round, seat, lane) ||
            player.history().at(round, seat).result[lane] != other.history().at(round, seat).result[lane])
          ++differences;
      }
    }
    CHECK(differences == 0);
  }
}

TEST_CASE("a mix is written out and read back, and named players still draw from it") {
  const Rules rules = duel(std::string("[[player]]\nname = 'Ann'\n[[player]]\ndice = 1\n") + kThreeToOne);
  const Scratch scratch;
  const Rules again = load_rules(registry(), scratch.write("again.toml", write_rules(rules)));
  const auto campaign = registry().make_preparer()(again);
  const Tally tally = play(*campaign, 20'000);
  CHECK(tally == play(*prepare(rules), 20'000));
  check_near(estimate(tally.measure(measure_index(campaign->shape(), "two_dice")), MeasureKind::rate),
             0.25 / 2);
  check_says(campaign->shape().drawn_once, {"strategies"});

  std::uint64_t number = 0;
  while (MixDraw(again)(1, number)[0] == 0 || MixDraw(again)(1, number)[1] == 0) ++number;
  check_says(campaign->narrate(1, number), {"Ann plays with dice = 2.", "Player 2 plays with dice = 1."});
  CHECK(campaign->tell(1, number).text() == campaign->narrate(1, number));
}

TEST_CASE("a later file's mix takes the place of an earlier one's") {
  const Scratch scratch;
  const Rules rules = load_rules(
      registry(), scratch.write("a.toml", "extends = 'recipe/hex-map'\n[[mix]]\nPlays.Envy = -1\n"),
      {"envy=0"});
  REQUIRE(mix_in(rules).size() == 1);
  CHECK(strategy_text(mix_in(rules).front().plays) == "envy=-1");
  CHECK(inactive_settings(rules) ==
        Strings{"choices.envy is inactive: every strategy of the mix has its own"});
}

TEST_CASE("a mix may be added to a complete file, and a note says if the players overrule it") {
  const Scratch scratch;
  const std::string complete = write_rules(duel("[[player]]\nname = 'Ann'\n[[player]]\n"));
  const Rules mixed = load_rules(registry(), scratch.write("a.toml", complete + "[[mix]]\nplays.dice = 2\n"));
  CHECK(rules_by_strategy(mixed).front().value("player.1.dice") == Value(2));
  CHECK(inactive_settings(mixed).empty());
  check_says(inactive_settings(duel(kThreeToOne, {"player.1.dice=1", "player.2.dice=1"})).at(0),
             {"mix.2.plays.dice is inactive: every player"});
  CHECK(mix_in(duel("", {"mix.1.plays.dice=2"})).at(0).weight == 1);
  check_says(refusal([] { duel("", {"mix.2.plays.dice=2"}); }), {"no strategy 1"});
}

TEST_CASE("a mistake in a mix is named") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"[[mix]]\nweight = 0\n", "needs a weight above 0"},
      {"[[mix]]\nweight = -1\n", "mix.1.weight must be a number from 0"},
      {"[[mix]]\nplays = { dice = 3 }\n", "mix.1.plays.dice must be a number from 1 to 2"},
      {"[[mix]]\nplays = { skill = 1 }\n", "which may set dice and throws_until"},
      {"[[mix]]\ndice = 2\n", "plays = { dice = ... }"},
      {"[mix]\nweight = 1\n", "with double brackets"},
  }));
  check_says(refusal([&text = text] { duel(text); }), {message});
  std::string many;
  for (int i = 0; i <= kMostStrategies; ++i) many += "[[mix]]\n";
  check_says(refusal([&] { duel(many); }), {"up to 16 strategies, not 17"});
}

TEST_CASE("whoever throws a game loses it, unless the other does too") {
  const std::string name = GENERATE("recipe", "script");
  const std::string setting =
      fmt::format("players=2 {}=1 battle.model={} player.1.throws_until=1",
                  name == "recipe" ? "rounds" : "seasons", GENERATE("odds", "lanchester"));
  const auto wins = [&](const std::string& settings) {
    return estimate(
        play(*prepare(load_rules(registry(), name, split(settings, ' '))), 2000).of_seat(0, seat::win_rate),
        MeasureKind::rate);
  };
  CHECK(wins(setting)->value == 0);
  check_near(wins(setting + " player.2.throws_until=3"), 0.5);
}

}  // namespace wargauge::test
