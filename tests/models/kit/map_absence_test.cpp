#include <cmath>
#include <set>

#include "experiments/load_rules.hpp"
#include "tests/models/kit/carded_block.hpp"

namespace wargauge::test {
namespace {

Rules map_game(const std::string& name, const std::string& settings) {
  return load_rules(registry(), name, split(settings, ' '));
}

// The first mover attacks at once, since an army stands in every territory.
const std::string kDesertDuel =
    "players=2 campaign.rounds=1 map.grid=2,2 setup.territories=2 sites.count_per_type=0 "
    "armies.per_faction=2 "
    "policy.move=aggressive battle.draw_rate=0 battle.first_turn_logit=0 player.1.attendance=1 ";

// One member challenges a faction of two, who cannot challenge back, and always accept.
const std::string kOneChallenge =
    "members.late_join=false members.quit_rate=0 members.skill_sd=0 players=2 player.1.members=1 "
    "player.1.target=forfeit_farmer player.2.members=2 casual.enabled=false campaign.weeks=2 "
    "attendance.rate=1 "
    "challenge.accept_rate=1 battle.draw_rate=0 ";

double chance_at(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace

TEST_CASE("players leave a game on a map as often as they should") {
  const double exact = 1 - std::pow(0.9, 3);
  check_near(
      share_who_leave(map_game("blood-in-the-sand", "campaign.rounds=4 attendance.quit_rate=0.1"), 1500),
      exact);
  check_near(share_who_leave(map_game("warmaster", "campaign.years=1 attendance.quit_rate=0.1"), 1500),
             exact);
  // A league's members may also leave before its first week.
  const std::string league = "campaign.weeks=3 members.late_join=false attendance.quit_rate=0.1";
  check_near(Measured("total-war", league, 1000).estimate_of("quit_rate"), exact);
  CHECK(play(*prepare(map_game("total-war", "campaign.weeks=5 attendance.quit_per_loss=0.2")), 20) ==
        play(*prepare(map_game("total-war", "campaign.weeks=5 members.quit_per_loss=0.2")), 20));
}

TEST_CASE("an attack on an absentee in Blood in the Sand is barred or unfought or met by a stand-in") {
  const auto under = [](const std::string& more) {
    return Measured("blood-in-the-sand", kDesertDuel + "player.2.attendance=0 " + more, 2000);
  };
  const Measured bye = under("attendance.absent=bye");
  CHECK(bye["battles"] == 0);
  CHECK(bye["first_seat_territories"] == 2);
  const Measured forfeit = under("attendance.absent=forfeit");
  CHECK(forfeit["battles"] == 0);
  CHECK(forfeit["first_seat_territories"] == 3);
  check_near(forfeit.estimate_of("first_seat_points"), 3.5);
  check_near(under("attendance.stand_in_skill=-1").estimate_of("attacker_win_rate"), chance_at(1));
  check_near(under("player.2.skill=1").estimate_of("attacker_win_rate"), chance_at(-1));
}

TEST_CASE("a forfeit counts in the losing run by which a player leaves a game on a map") {
  // Seat 2 forfeits the first week, and may leave before the second.
  check_near(share_who_leave(map_game("blood-in-the-sand",
                                      kDesertDuel + "campaign.rounds=2 player.2.attendance=0 "
                                                    "attendance.absent=forfeit attendance.quit_per_loss=0.4"),
                             2000),
             0.4 / 2);
}

TEST_CASE("a Warmaster side that never comes is spared or overrun without a battle") {
  const auto under = [](const std::string& absent) {
    return Measured("warmaster", "player.2.attendance=0 attendance.absent=" + absent, 40);
  };
  const Measured bye = under("bye");
  CHECK(bye["battles"] + bye["sieges"] + bye["conquest_rate"] == 0);
  const Measured forfeit = under("forfeit");
  CHECK(forfeit["battles"] + forfeit["battle_loss_share"] == 0);
  CHECK(forfeit["blue_win_rate"] == 1);
  CHECK(forfeit["conquest_rate"] > 0);
  CHECK(under("stand_in")["points_lost"] == Measured("warmaster", "", 40)["points_lost"]);
}

TEST_CASE("a missed Challenge is dropped or played by a stand-in") {
  const Measured bye("total-war", kOneChallenge + "challenge.absent_rate=0.5 attendance.absent=bye", 2000);
  check_near(bye.estimate_of("games"), 0.25);
  CHECK(bye["land_by_forfeits"] == 0);
  const Measured stood_in(
      "total-war", kOneChallenge + "challenge.absent_rate=0.5 attendance.absent=stand_in player.1.skill=2",
      4000);
  CHECK(stood_in["games"] == 1);
  check_near(stood_in.estimate_of("attacker_win_rate"), (chance_at(2) + 0.5) / 2);
}

TEST_CASE("a skill that is in doubt is drawn for each campaign on a map") {
  constexpr double kMixture = 0.6477;  // the logistic of a normal with mean 1 and deviation 2
  const std::string doubt = "player.1.skill=1 player.1.skill_doubt=2";
  check_near(Measured("blood-in-the-sand", kDesertDuel + "player.2.attendance=0 " + doubt, 10'000)
                 .estimate_of("attacker_win_rate"),
             kMixture);
  check_near(Measured("total-war", kOneChallenge + doubt, 10'000).estimate_of("attacker_win_rate"), kMixture);
}

TEST_CASE("a scorecard on a map has the games that were played and no forfeit") {
  const std::string name = GENERATE("blood-in-the-sand", "warmaster", "total-war");
  const std::string no_militia = name == "warmaster" ? " siege.militia=0" : "";
  const CardedBlock block(
      *prepare(map_game(name, "start.round=16 attendance.rate=0.6 attendance.absent=forfeit" + no_militia)));
  std::set<std::array<int, 3>> carded;  // lane, round and seat
  std::set<std::array<int, 3>> fought;
  for (int lane = 0; lane < kBlock; ++lane) {
    for (const Scorecard::Game& game : block.cards[lane].games)
      carded.insert({{lane, game.round, game.attacker}, {lane, game.round, game.defender}});
    for (int round = 0; round < block.history.rounds[lane]; ++round) {
      for (int seat = 0; seat < block.history.players(); ++seat) {
        if (block.history.at(round, seat).result[lane] != static_cast<int>(Result::idle))
          fought.insert({lane, round, seat});
      }
    }
  }
  CHECK_FALSE(carded.empty());
  CHECK((carded == fought));
}

}  // namespace wargauge::test
