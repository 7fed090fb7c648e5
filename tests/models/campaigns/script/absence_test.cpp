#include <cmath>

#include "tests/models/campaigns/script/scripts.hpp"
#include "tests/models/kit/carded_block.hpp"

namespace wargauge::test {
namespace {

// Four rounds, in which a win pays 3, a draw 1 and a bye 2. `x` is seat 1's score, and `share` whether a game
// that it is given is played.
std::string league_paired_by(const std::string& rule) {
  return script_of(R"(
    local score = c:each(0)
    for round = 1, 4 do
      for one, other in c:pair(')" +
                   rule + R"(', { by = score }) do
        local game = c:battle(one, other)
        if game.winner then score[game.winner] = score[game.winner] + 3
        else score[one], score[other] = score[one] + 1, score[other] + 1 end
        if one == 1 or other == 1 then c:measure('share', not game.unplayed) end
      end
      for _, seat in ipairs(c:byes()) do score[seat] = score[seat] + 2 end
      c:end_round { holdings = score }
    end
    c:measure('x', score[1]))");
}

const std::string kFairDuel = "players=2 battle.draw_rate=0 ";

}  // namespace

TEST_CASE("a script's missed games are byes or forfeits or a stand-in's") {
  const std::string league = league_paired_by(GENERATE("random", "round_robin", "swiss"));
  const auto under = [&](const std::string& more) {
    return measure_script(league, kFairDuel + "player.1.attendance=0.8 player.2.attendance=0.5 " + more,
                          3000);
  };
  const Measured byes = under("attendance.absent=bye");
  check_near(byes.estimate_of("x"), 4 * 0.8 * (0.5 * 1.5 + 0.5 * 2));
  CHECK(byes["share"] == 1);
  const Measured forfeits = under("attendance.absent=forfeit");
  check_near(forfeits.estimate_of("x"), 4 * 0.8 * (0.5 * 1.5 + 0.5 * 3));
  check_near(forfeits.estimate_of("share"), 0.4 / 0.9);
  const double ahead = 1 / (1 + std::exp(-1.0));
  check_near(under("attendance.absent=stand_in attendance.stand_in_skill=-1").estimate_of("x"),
             12 * (0.5 * 0.5 + 0.4 * ahead + 0.1 * (1 - ahead)));
}

TEST_CASE("a script's players leave as often as they should") {
  const std::string league = league_paired_by("random");
  check_near(share_who_leave(rules_with_code(league, "players=4 attendance.quit_rate=0.1"), 3000),
             1 - std::pow(0.9, 3));
  // One of the two leaves after losing once (0.25), or twice running (0.5); or the other, after losing once.
  const std::string three =
      script_of("for _ = 1, 3 do c:battle(1, 2) c:end_round { holdings = c:each(0) } end");
  check_near(share_who_leave(rules_with_code(three, kFairDuel + "attendance.quit_per_loss=0.25"), 6000),
             (0.25 + 0.75 * (0.5 * 0.5 + 0.5 * 0.25)) / 2);
}

TEST_CASE("a script's game that must have a winner goes to whoever came") {
  const std::string body = GENERATE(
      "local first = c:playoff({1, 2}, 2, function(one, other) return c:battle(one, other).winner end)[1]",
      "local first for one, other in c:pair('knockout') do first = c:battle(one, other).winner end",
      "local first repeat first = c:battle(1, 2).winner until first");
  const Measured duel = measure_script(
      script_of(body + " c:measure('x', first) c:end_round { holdings = c:each(0) }"),
      std::string("player.1.attendance=0 attendance.absent=") + GENERATE("bye", "forfeit"), 20);
  CHECK(duel["x"] == 2);
  CHECK_FALSE(duel.estimate_of("attacker_win_rate"));
}

TEST_CASE("a script that settles its own battles must ask who is present and how skilful") {
  const std::string close = " c:end_round { holdings = c:each(0) }";
  const std::string deaf = script_of("c:result(1, 2, 1)" + close);
  check_says(error_of(deaf, "attendance.rate=0.9"), {"attendance.rate", "cannot heed who is away"});
  check_says(error_of(deaf, "player.2.skill_doubt=1"), {"cannot heed skill_doubt"});
  check_says(error_of(script_of("c:battle(1, 2) c:result(1, 2, 1)" + close), "player.2.attendance=0"),
             {"seat 2 is away", "c:present"});
  const std::string asks = script_of(
      "local here, instead = c:present(2) c:measure('share', here) assert(here or instead == 'stand_in') "
      "c:measure('x', c.skills[2]) c:result(1, 2, 1)" +
      close);
  const Measured heeded = measure_script(
      asks, "attendance.rate=0.7 attendance.absent=stand_in attendance.stand_in_skill=2", 2000);
  check_near(heeded.estimate_of("share"), 0.7);
  check_near(heeded.estimate_of("x"), 0.3 * 2);
}

TEST_CASE("a skill that is in doubt is drawn for each of a script's campaigns") {
  const Measured duel = measure_script(
      script_of("c:measure('x', (c.skills[1] - 1) ^ 2) c:measure('share', c:battle(1, 2).winner == 1) "
                "c:end_round { holdings = c:each(0) }"),
      kFairDuel + "player.1.skill=1 player.1.skill_doubt=2", 10'000);
  check_near(duel.estimate_of("x"), 4);
  check_near(duel.estimate_of("share"), 0.6477);  // the logistic of a normal with mean 1 and deviation 2
}

}  // namespace wargauge::test
