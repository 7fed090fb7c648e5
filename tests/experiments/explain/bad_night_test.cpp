#include "experiments/explain/bad_night.hpp"

#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "sim/first_battle.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

BadNight price(const Rules& rules, std::uint64_t campaigns, int seat = 0, int threads = 1) {
  return price_bad_night(ExplainSetup(registry(), rules, 1, threads), seat, {campaigns});
}

Rules script(const std::string& code, int players = 2) {
  return load_rules(registry(), "script", {"code=" + code, fmt::format("players={}", players)});
}

struct Played {
  Played(const Campaign& campaign, int seat, Result wanted)
      : forcing(seat, wanted), history(campaign.shape().player_count(), campaign.shape().max_rounds) {
    Scores scores(campaign.shape().sums());
    campaign.make_worker()->play({1, 0, kBlock, &forcing}, history, scores);
  }

  int result(int lane) const { return history.at(forcing.round[lane], forcing.seat).result[lane]; }

  Forcing forcing;
  History history;
};

void check_same_until(int round, const History& one, const History& other, int lane) {
  for (int player = 0; player < one.players(); ++player) {
    for (int before = 0; before < round; ++before) {
      CHECK(one.at(before, player).holdings[lane] == other.at(before, player).holdings[lane]);
      CHECK(one.at(before, player).condition[lane] == other.at(before, player).condition[lane]);
    }
  }
}

}  // namespace

TEST_CASE("every system forces the same first battle either way, and changes nothing before it") {
  for (const auto& system : registry().systems) {
    INFO(system->name());
    const auto campaign = prepare(load_rules(registry(), system->name()));
    const Played won(*campaign, 1, Result::won);
    const Played lost(*campaign, 1, Result::lost);
    CHECK(won.forcing.round == lost.forcing.round);
    int forced = 0;
    int better = 0;  // a round may have other battles too
    for (int lane = 0; lane < kBlock; ++lane) {
      if (won.forcing.round[lane] < 0) continue;
      ++forced;
      better += won.result(lane) > lost.result(lane) ? 1 : 0;
      check_same_until(won.forcing.round[lane], won.history, lost.history, lane);
    }
    CHECK(forced > kBlock / 2);
    CHECK(better > forced / 2);
  }
}

TEST_CASE("a forced HOTT battle ends as asked under every model, and the others keep their luck",
          "[release]") {
  const Scratch scratch;
  const std::string model = GENERATE("attrition", "table", "field");
  const auto campaign = prepare(hott_rules(
      fmt::format("players=5 player.3.skill=1.5 battle.samples=4000 battle.model={} battle.table={}", model,
                  scratch.write("t.csv", varied_table()))));
  const Played won(*campaign, 2, Result::won);
  const Played lost(*campaign, 2, Result::lost);
  for (int lane = 0; lane < kBlock; ++lane) {
    REQUIRE(won.forcing.round[lane] == 0);
    CHECK(won.result(lane) == static_cast<int>(Result::won));
    CHECK(lost.result(lane) == static_cast<int>(Result::lost));
    CHECK(lost.forcing.next_battle[lane] == lost.history.at(1, 2).result[lane]);
    int changed = 0;
    for (int player = 0; player < 5; ++player)
      changed += won.history.at(0, player).result[lane] != lost.history.at(0, player).result[lane] ? 1 : 0;
    CHECK(changed <= 2);
  }
}

// With no edge for either role, forcing a result is the same as picking out the campaigns that had it.
TEST_CASE("a forced HOTT defeat costs what defeats cost in unforced campaigns", "[release]") {
  const Rules rules = hott_rules("battle.stronghold_risk=0");
  const auto campaign = prepare(rules);
  const auto worker = campaign->make_worker();
  History history(6, 6);
  Scores scores(campaign->shape().sums());
  double losers = 0, morale = 0, next_wins = 0, provinces = 0;
  for (std::uint64_t first = 0; first < 200'000; first += kBlock) {
    worker->play({7, first}, history, scores);
    for (int place = 0; place < 6 * kBlock; ++place) {
      const int seat = place / kBlock, lane = place % kBlock;
      if (history.at(0, seat).result[lane] != static_cast<int>(Result::lost)) continue;
      ++losers;
      morale += history.at(1, seat).condition[lane];
      next_wins += history.at(1, seat).result[lane] == static_cast<int>(Result::won) ? 1 : 0;
      provinces += history.at(5, seat).holdings[lane];
    }
  }
  const BadNight night = price(rules, 50'000, 3);
  check_near(night.condition[0].change.after, morale / losers);
  check_near(night.price_of(Followed::next_battle_win_rate).change.after, next_wins / losers);
  check_near(night.price_of(Followed::final_holdings).change.after, provinces / losers);
  // In the control, one of the two roles wins a province and the other loses one; and nothing else follows.
  check_near(night.price_of(Followed::next_battle_win_rate).control->difference, 0);
  CHECK_THAT(night.holdings[0].control->difference->value, WithinAbs(-1, 1e-9));
  CHECK(night.condition.size() == 5);
}

// The last winner wins three in four. After a win, only two losses running miss the top: 1 - 1/4 * 3/4.
TEST_CASE("the price of a bad night in a best of three is exact, however the script settles its battles",
          "[release]") {
  const std::string battle = GENERATE(
      "winner = c:battle(1, 2, { edge = math.log(3) * form }).winner",
      "winner = c:chance(c.carry_over and 0.5 + form / 4 or 0.5) and 1 or 2 c:result(1, 2, winner)",
      "winner = math.random() < (c.carry_over and 0.5 + form / 4 or 0.5) and 1 or 2 c:result(2, 1, winner)");
  const BadNight night = price(script(R"(function play(c)
      local wins, form, winner = { 0, 0 }, 0
      for round = 1, 3 do
        )" + battle + R"(
        wins[winner], form = wins[winner] + 1, 3 - 2 * winner
        c:end_round { holdings = wins, out = { round == 3 and wins[1] == 0, false } }
      end
    end)"),
                               8000);
  CHECK(night.forced_share == 1);
  const Price& top = night.price_of(Followed::top_rate);
  check_near(top.change.before, 13.0 / 16);
  check_near(top.change.after, 3.0 / 16);
  check_near(top.control->difference, -0.5);
  check_near(top.carried->difference, -0.125);
  CHECK(top.carried->verdict == Verdict::lower);
  check_near(night.price_of(Followed::next_battle_win_rate).change.difference, -0.5);
  check_near(night.price_of(Followed::elimination_rate).change.after, 9.0 / 16);
  REQUIRE(night.condition.size() == 2);
  check_near(night.condition[1].change.before, 1.75);
}

TEST_CASE("a script's own battle is forced on dice that give that winner, and the others stay fair") {
  const Rules rules = script(R"(function play(c)
      local seats, held = c:shuffle { 1, 2, 3, 4 }, {}
      for place = 1, 3, 2 do
        local a, b, die = seats[place], seats[place + 1], c:roll("d6")
        c:result(a, b, die >= 5 and math.min(a, b) or math.max(a, b))
        held[a], held[b] = die, die
      end
      c:end_round { holdings = held }
      c:end_round { holdings = { held[2] + held[3] + held[4] - held[1], 0, 0, 0 } } -- twice the other die
    end)",
                             4);
  const BadNight night = price(rules, 4000);
  CHECK(night.forced_share == 1);
  check_near(night.holdings[0].change.before, 5.5);
  check_near(night.holdings[0].change.after, 2.5);
  const Change& other = night.price_of(Followed::final_holdings).change;
  check_near(other.before, 7);
  CHECK(other.difference->value == 0);
  CHECK(price(rules, 4000, 0, 2).holdings[0].change.after->value == night.holdings[0].change.after->value);
}

TEST_CASE("a script's set-up is not rolled again with a battle whose dice it names") {
  const BadNight night = price(script(R"(function play(c)
      local edge = c:roll("d6") / 7
      for round = 1, 2 do
        c:result(1, 2, c:chance(edge, "battle") and 1 or 2)
        c:end_round { holdings = { 1, 1 } }
      end
    end)"),
                               500);
  CHECK(night.forced_share == 1);
  CHECK(night.price_of(Followed::next_battle_win_rate).change.difference->value == 0);
}

TEST_CASE("a first battle that can go only one way is left out", "[release]") {
  const auto forced = [](const std::string& battle) {
    return price(script("function play(c) " + battle + " c:end_round { holdings = { 1, 1 } } end"), 1000)
        .forced_share;
  };
  CHECK(forced("") == 0);
  CHECK(forced("c:result(1, 2, 1) c:battle(1, 2)") == 0);
  CHECK_THAT(forced("c:battle(1, 2, { edge = c:chance(0.25) and 99 or 0 })"), WithinAbs(0.75, 0.06));
}

}  // namespace wargauge::test
