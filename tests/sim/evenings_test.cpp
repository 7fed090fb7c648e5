// The measures of wasted evenings, against fair games whose every course can be counted.
#include <fmt/format.h>

#include <bit>

#include "experiments/trial.hpp"
#include "report/verdict.hpp"
#include "tests/experiments/forecast/leagues.hpp"

namespace wargauge::test {
namespace {

// Of two players, for one who is `lead` games ahead. A tie is shared.
double chance_from_lead(int lead, int games_left) {
  if (games_left == 0) return lead > 0 ? 1 : lead == 0 ? 0.5 : 0;
  return (chance_from_lead(lead + 1, games_left - 1) + chance_from_lead(lead - 1, games_left - 1)) / 2;
}

double hopeless_games_from(int lead, int games_left) {
  if (games_left == 0) return 0;
  return (chance_from_lead(-std::abs(lead), games_left) < 0.05 ? 1 : 0) +
         (hopeless_games_from(lead + 1, games_left - 1) + hopeless_games_from(lead - 1, games_left - 1)) / 2;
}

double exact_hopeless_rate(int games, int lead = 0) { return hopeless_games_from(lead, games) / (2 * games); }

double exact_decided_round(int games) {
  double sum = 0;
  for (unsigned results = 0; results < 1U << games; ++results) {
    const auto lead_after = [results](int round) {
      return 2 * std::popcount(results % (1U << round)) - round;
    };
    int decided = games;
    while (lead_after(games) * lead_after(decided - 1) > 0) --decided;
    sum += decided;
  }
  return sum / (1U << games);
}

std::optional<Estimate> hopeless_in(const Rules& rules, std::uint64_t campaigns, std::uint64_t seed = 1) {
  return estimate(play(*prepare(rules), campaigns, seed).common(common::hopeless_rate), MeasureKind::rate);
}

Rules planted_rules(const std::string& name) {
  return load_rules(registry(), fmt::format(WARGAUGE_SOURCE "/tests/analysis/planted/{}.lua", name));
}

}  // namespace

TEST_CASE("fair games are decided, and become hopeless, when counting says") {
  const int games = GENERATE(1, 5, 8);
  const std::string prize = GENERATE("1", "0.1", "5000.5");
  const Tally tally =
      play(*prepare(point_league(fmt::format("players=2 rounds={} rules.win.add.points={}", games, prize))),
           30'000);
  check_near(estimate(tally.common(common::decided_round), MeasureKind::mean), exact_decided_round(games));
  check_near(estimate(tally.common(common::hopeless_rate), MeasureKind::rate), exact_hopeless_rate(games));
  CHECK(estimate(tally.common(common::quit_rate), MeasureKind::rate)->is_ruled_out);
}

TEST_CASE("a thinned count of hopeless games says how many campaigns it has, and can be taken up part-way") {
  const std::unique_ptr<const Campaign> campaign = prepare(hott_rules("players=2 years=1"));
  const auto played = [&](std::uint64_t campaigns, const std::optional<Tally>& so_far = {}) {
    Batch batch(*campaign, 1, 1);
    if (so_far) batch.resume(*so_far);
    batch.play_until(campaigns);
    return batch.tally();
  };
  const Tally whole = played(20'580);
  const Ratio games = whole.common(common::hopeless_rate);
  CHECK(games.independent() == 8192 + 3 * 256 + 100);
  CHECK(total(games.denominator) == 4 * games.independent());
  CHECK(played(20'580, played(10'240)) == whole);
}

TEST_CASE("hopeless games are found where the lowest score wins", "[release]") {
  check_near(hopeless_in(planted_rules("luck-golf"), 10'000), exact_hopeless_rate(5));
}

TEST_CASE("from a position, the next game may be hopeless already, and rounds keep their numbers") {
  const Rules rules = position_from(point_league("players=2 rounds=7"), "player,points\nA,4\nB,0", 4).rules;
  const Tally tally = play(*prepare(rules), 1000);
  CHECK(contrast({{1, tally.common(common::hopeless_rate)}})->value == exact_hopeless_rate(3, 4));
  CHECK(contrast({{1, tally.common(common::decided_round)}})->value == 4);
}

// With 14 games, some chances lie close to the line, and a small sample cannot tell on which side.
TEST_CASE("the interval of hopeless games allows for those that are too close to call", "[release]") {
  const std::unique_ptr<const Campaign> campaign = prepare(point_league("players=2 rounds=14"));
  const double exact = exact_hopeless_rate(14);
  const std::uint64_t campaigns = GENERATE(500, 8000);
  int held = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const Interval found =
        *estimate(play(*campaign, campaigns, seed).common(common::hopeless_rate), MeasureKind::rate)
             ->interval;
    held += found.low <= exact && exact <= found.high ? 1 : 0;
    REQUIRE(found.high - found.low < 3 / std::sqrt(campaigns));
  }
  CHECK(held >= 186);
}

TEST_CASE("the verdict blames the rules for wasted evenings only if they add to them", "[release]") {
  const auto [name, judgement, words] = GENERATE(table<std::string, std::string, std::string>({
      {"luck", "level", "games are begun with no real hope."},
      {"runaway-odds", "plain", "with no real hope, more than"},
  }));
  Trial trial(registry(), with_control(planted_rules(name)), 1, 2, Depth::verdict);
  trial.play({20'000});
  const std::vector<Assessment> found = assess(trial.played());
  CHECK(found[static_cast<int>(Question::evenings)].judgement() == judgement);
  const Answer answer = verdict_in_words(trial.played(), found).back();
  check_says(answer.conclusion + answer.evidence.front(), {words, "it is decided in round", "nobody leaves"});
}

TEST_CASE("leaving at random is not taken for a rule that pulls leaders back", "[release]") {
  const std::string absent = GENERATE("bye", "forfeit");
  Trial trial(registry(), {point_league("players=6 attendance.quit_rate=0.25 attendance.absent=" + absent)},
              1, 2, Depth::verdict);
  trial.play({65'536});
  CHECK(assess(trial.played())[static_cast<int>(Question::snowball)].judgement() == "level");
}

TEST_CASE("doubt about skills is not taken for a spiral or a snowball") {
  Trial trial(registry(),
              {point_league("players=2 rounds=8 player.1.skill_doubt=1.5 player.2.skill_doubt=1.5")}, 1, 2,
              Depth::verdict);
  trial.play({65'536});
  const std::vector<Assessment> found = assess(trial.played());
  for (const Question question : {Question::spiral, Question::snowball}) {
    CHECK(found[static_cast<int>(question)].estimate->value > 0.55);
    check_near(found[static_cast<int>(question)].excess, 0);
  }
}

}  // namespace wargauge::test
