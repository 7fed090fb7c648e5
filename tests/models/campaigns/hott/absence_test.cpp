// HOTT players who miss a season or leave, and skills that are in doubt.
#include <numbers>

#include "models/campaigns/hott/skill_shifts.hpp"
#include "tests/models/campaigns/hott/small_cases.hpp"

namespace wargauge::test {
namespace {

constexpr const char* kFewFieldBattles =
    "battle.model=field battle.samples=1 provinces.terrain=arable,forest ";

std::optional<Estimate> leavers_in_hott(const std::string& settings) {
  return estimate(play(*prepare(hott_rules(settings)), 40'000).common(common::quit_rate), MeasureKind::rate);
}

// After one season.
std::optional<Estimate> first_seats_provinces(const std::string& settings) {
  const Tally tally = play(*prepare(hott_rules("players=2 years=1 seasons_per_year=1 " + settings)), 200'000);
  Ratio ratio = tally.of_seat(0, seat::final_holdings);
  ratio.sampled_battles = 0;
  return estimate(ratio, MeasureKind::mean);
}

}  // namespace

TEST_CASE("a HOTT game is played only if both come") {
  const std::string absent = GENERATE("bye", "forfeit");
  const Measured even("hott", "attendance.rate=0.8 attendance.absent=" + absent, 40'000);
  check_near(even.estimate_of("idle_rate"), 1 - 0.8 * 0.8);
  CHECK(even["draw_rate"] == 0);
  // One season in three brings the ghost, who always comes.
  check_near(Measured("hott", "players=3 attendance.rate=0.8 attendance.absent=" + absent, 40'000)
                 .estimate_of("idle_rate"),
             1 - 0.8 * (0.8 * 2 / 3 + 1.0 / 3));
}

TEST_CASE("HOTT players leave at the rate that is set") {
  check_near(leavers_in_hott("players=5 attendance.quit_rate=0.1"), 1 - std::pow(0.9, 5));
  check_near(leavers_in_hott("attendance.quit_rate=0.1 start.round=4"), 1 - std::pow(0.9, 2));
}

TEST_CASE("a losing run makes HOTT players leave") {
  const Scratch scratch;
  // With stand-ins like themselves, each loses two games in five whoever has left.
  const std::string three_seasons =
      with_flat_odds(scratch) +
      "years=1 seasons_per_year=3 attendance.quit_per_loss=0.3 attendance.absent=stand_in";
  check_near(leavers_in_hott(three_seasons), 0.4 * 0.3 + 0.4 * 0.7 * 0.4 * 0.6 + 0.6 * 0.4 * 0.3);
  // Forfeits count, and byes do not.
  const std::string truant =
      "players=2 years=1 seasons_per_year=3 attendance.quit_per_loss=0.3 player.1.attendance=0 ";
  check_near(leavers_in_hott(truant + "attendance.absent=forfeit"), (1 - 0.7 * 0.4) / 2);
  CHECK(leavers_in_hott(truant + "attendance.absent=bye")->value == 0);
}

TEST_CASE("a HOTT forfeit moves morale and land, and a bye moves nothing") {
  const std::string model = GENERATE(as<std::string>(), "", kFewFieldBattles);
  const std::string rules = model + "players=2 morale.start=8 player.1.attendance=0 ";
  const HottBlock bye(rules + "attendance.absent=bye");
  const HottBlock forfeit(rules + "attendance.absent=forfeit");
  const HottBlock by_formula(rules + "attendance.absent=forfeit formulas.morale_change=standard-1");
  int provinces_lost = 0;
  for (int lane = 0; lane < kBlock; ++lane) {
    CHECK(bye.history.condition(1, 0, lane) == 8);
    CHECK(bye.history.condition(2, 0, lane) == 12);  // winter has come
    CHECK(bye.history.holdings(5, 1, lane) == 4);
    const bool was_defender = forfeit.history.holdings(0, 0, lane) == 3;
    provinces_lost += was_defender ? 1 : 0;
    CHECK(forfeit.history.condition(1, 0, lane) == (was_defender ? 8 : 6));
    CHECK(forfeit.history.condition(1, 1, lane) == 10);
    CHECK(by_formula.history.condition(1, 1, lane) == 9);
    CHECK(forfeit.result(0, 1, lane) == Result::idle);
    CHECK(forfeit.cards[lane].games.empty());
  }
  CHECK(provinces_lost > 16);
  CHECK(provinces_lost < 48);
}

TEST_CASE("a HOTT stand-in with the absentee's own skill changes nothing") {
  const std::string rules = "player.1.skill=1 player.2.skill_doubt=1";
  CHECK(play(*prepare(hott_rules(
                 rules + " attendance.rate=0.5 attendance.absent=stand_in attendance.stand_in_skill=none")),
             2000) == play(*prepare(hott_rules(rules)), 2000));
}

TEST_CASE("a HOTT stand-in plays with a stand-in's skill") {
  const Scratch scratch;
  const std::string stand_in =
      "player.1.skill=2 player.1.skill_doubt=3 player.1.attendance=0 attendance.absent=stand_in "
      "attendance.stand_in_skill=-1";
  // It attacks and wins, or defends and loses.
  const double wins = 1 / (1 + std::numbers::e);
  check_near(first_seats_provinces(with_flat_odds(scratch) + stand_in), 4 + 0.4 * wins - 0.4 * (1 - wins));
  const auto in_the_field = [](const std::string& settings) {
    return first_seats_provinces(kFewFieldBattles + settings)->value;
  };
  CHECK_THAT(in_the_field(stand_in), WithinAbs(in_the_field("player.1.skill=-1"), 1e-4));
}

TEST_CASE("a HOTT skill in doubt gives the normal mixture") {
  const Scratch scratch;
  double wins = 0, loses = 0, loses_twice = 0;
  for (int step = -600; step <= 600; ++step) {
    const double deviations = step / 100.0;
    const double weight = std::exp(-deviations * deviations / 2) / std::sqrt(2 * std::numbers::pi) / 100;
    const double chance = 0.8 / (1 + std::exp(-(1 + 1.5 * deviations)));
    wins += weight * chance;
    loses += weight * (0.8 - chance);
    loses_twice += weight * (chance * chance + (0.8 - chance) * (0.8 - chance));
  }
  const std::string rules = with_flat_odds(scratch) + "player.1.skill=1 player.1.skill_doubt=1.5";
  check_near(first_seats_provinces(rules), 4 + (wins - loses) / 2);
  // The draw lasts the whole campaign.
  const Measured two_seasons("hott", rules + " players=2 years=1", 200'000);
  check_near(two_seasons.estimate_of("repeat_loss_rate"), loses_twice / 0.8);
  check_near(two_seasons.estimate_of("draw_rate"), 0.2);
}

TEST_CASE("HOTT's absence and doubt give the same sums on every instruction set") {
  const std::string absent = GENERATE("forfeit", "stand_in");
  const auto campaign =
      prepare(hott_rules("players=16 years=2 provinces.start=1 player.16.skill_doubt=5 "
                         "player.1.skill_doubt=1 attendance.rate=0.8 "
                         "attendance.quit_per_loss=0.1 attendance.absent=" +
                         absent));
  const Tally usual = play(*campaign, 1001);
  on_every_instruction_set([&] { CHECK(play(*campaign, 1001, 1, 2) == usual); });
}

TEST_CASE("HOTT's exponential is the library's") {
  for (int step = -400; step <= 400; ++step)
    CHECK_THAT(hott::portable_exp(step / 10.0) / std::exp(step / 10.0), WithinAbs(1, 1e-10));
  CHECK(hott::portable_exp(0) == 1);
}

TEST_CASE("HOTT's scorecards hold the games that players played") {
  const std::string model = GENERATE(as<std::string>(), "", kFewFieldBattles);
  const int players = GENERATE(5, 6);
  const std::string absence =
      GENERATE("", " attendance.rate=0.7 attendance.absent=forfeit player.1.skill_doubt=1");
  Forcing forcing(0, Result::won);
  const HottBlock block(model + "start.round=1 players=" + std::to_string(players) + absence, &forcing,
                        kFirstTwin);
  for (int lane = 0; lane < kBlock; ++lane) {
    std::array<int, 5> fought{}, listed{};
    for (const auto& [round, attacker, defender, result] : block.cards[lane].games) {
      REQUIRE(std::max(attacker, defender) < players);
      REQUIRE(result == block.result(round, attacker, lane));
      REQUIRE(reversed(result) == block.result(round, defender, lane));
      ++listed.at(round);
    }
    for (int round = 0; round < 5; ++round) {
      for (int seat = 0; seat < players; ++seat)
        fought[round] += block.result(round, seat, lane) != Result::idle ? 1 : 0;
      REQUIRE(listed[round] == fought[round] / 2);
    }
  }
}

TEST_CASE("the HOTT battle that is forced is the first that is played") {
  const std::string model = GENERATE(as<std::string>(), "", kFewFieldBattles);
  Forcing forcing(2, GENERATE(Result::won, Result::lost));
  const HottBlock block(model + "attendance.rate=0.6 attendance.absent=forfeit player.3.skill_doubt=1",
                        &forcing);
  int late = 0;
  for (int lane = 0; lane < kBlock; ++lane) {
    std::vector<int> fought;
    for (int round = 0; round < 6; ++round) {
      if (block.result(round, 2, lane) != Result::idle) fought.push_back(round);
    }
    if (forcing.round[lane] == Forcing::kForegone) continue;  // so few field battles may all go one way
    REQUIRE(forcing.round[lane] == (fought.empty() ? Forcing::kPending : fought[0]));
    if (fought.empty()) continue;
    late += fought[0] > 0 ? 1 : 0;
    CHECK(block.result(fought[0], 2, lane) == forcing.wanted);
    CHECK(static_cast<Result>(forcing.next_battle[lane]) ==
          (fought.size() > 1 ? block.result(fought[1], 2, lane) : Result::idle));
  }
  CHECK(late > 0);
}

TEST_CASE("a HOTT replay tells of those who are away") {
  const auto story = [](const std::string& settings) {
    return prepare(hott_rules("players=2 " + settings))->narrate(1, 0);
  };
  check_says(story("player.1.attendance=0"),
             {"Player 1 is away.", "but Player 1 is not here.", "Player 2 has a bye."});
  check_says(story("player.1.attendance=0 attendance.absent=forfeit"),
             {"Player 2 wins by forfeit", "victory (+2)"});
  check_says(story("player.1.start.left=true attendance.absent=stand_in"),
             {"morale 12; has left", "A stand-in plays for Player 1."});
  check_says(story("attendance.quit_rate=1"),
             {"Player 1 and Player 2 leave for good.", "but neither is here."});
  check_says(story("player.1.skill_doubt=1"),
             {"Skills in this campaign: Player 1 has ", "Player 2 has 0.00."});
}

}  // namespace wargauge::test
