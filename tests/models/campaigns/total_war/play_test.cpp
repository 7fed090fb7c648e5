#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/input_error.hpp"
#include "tests/models/campaigns/total_war/auditor.hpp"
#include "tests/models/campaigns/total_war/position.hpp"
#include "tests/support/random_rules.hpp"

namespace wargauge::total_war {

namespace {

constexpr const char* kName = "total-war";
const std::string kSteady = "members.late_join=false members.quit_rate=0 members.skill_sd=0 ";

Auditor audit(League& league, std::uint64_t campaign) {
  Auditor auditor(league);
  begin_campaign(league, {1, campaign}, auditor);
  const Factions safe = out_of_reach(league);
  while (!is_over(league)) play_round(league);
  // With no newcomers and no conquests, nothing can bring a capital back within reach.
  if (!league.rules.late_join && league.survivors() == league.rules.players) {
    for_each_of(safe, [&league](int faction) {
      CHECK(league.live.share(faction, league.factions[faction].capital) == 100);
    });
  }
  return auditor;
}

}  // namespace

TEST_CASE("every invariant of Total War holds on random rules and maps") {
  const Scratch scratch;
  int played = 0;
  std::set<Deed> deeds;
  for (std::uint64_t trial = 0; trial < 350; ++trial) {
    DiceStream dice({7, trial});
    Strings settings = random_settings(kName, dice);
    if (trial % 2 == 1)
      settings.push_back("map.file=" + scratch.write("map.toml", random_map(12 + pick(dice, 80), dice,
                                                                            [](int) { return ""; })));
    INFO("trial " << trial << ": " << fmt::to_string(fmt::join(settings, " ")));
    std::optional<World> world;
    try {
      world.emplace(load_rules(registry(), kName, settings));
    } catch (const InputError&) {  // the settings do not go together
      continue;
    }
    ++played;
    League league(*world);
    const Auditor auditor = audit(league, trial);
    CHECK(auditor.faults == std::set<std::string>());
    deeds.insert(auditor.deeds.begin(), auditor.deeds.end());
  }
  CHECK(played > 300);
  CHECK(deeds.size() == kDeeds);
}

TEST_CASE("every invariant of Total War holds from a position") {
  const World world(rules_of("players=3 start.round=10 player.1.start.conqueror=3 map.file=" WARGAUGE_SOURCE
                             "/tests/models/campaigns/total_war/one-conquered.toml"));
  League league(world);
  for (int campaign = 0; campaign < 20; ++campaign)
    CHECK(audit(league, campaign).faults == std::set<std::string>());
}

TEST_CASE("the auditor of Total War notices land that moves by itself") {
  const World world(rules_of("map.shuffle_seats=false"));
  League league(world);
  Auditor auditor(league);
  begin_campaign(league, {1, 0}, auditor);
  league.live.add(0, 0, -1);
  league.live.add(1, 0, 1);
  play_round(league);
  CHECK(auditor.faults == std::set<std::string>{"every share is accounted for"});
}

TEST_CASE("every rule of Total War comes into play under the defaults", "[release]") {
  const World world(rules_of());
  League league(world);
  std::set<Deed> deeds = {Deed::volunteered};  // by default, nobody does
  std::set<std::string> used;
  for (int campaign = 0; campaign < 200 || (deeds.size() < kDeeds && campaign < 3000); ++campaign) {
    const Auditor auditor = audit(league, campaign);
    REQUIRE(auditor.faults == std::set<std::string>());
    deeds.insert(auditor.deeds.begin(), auditor.deeds.end());
    used.insert(auditor.rules_used.begin(), auditor.rules_used.end());
  }
  CHECK(deeds.size() == kDeeds);
  CHECK(used == std::set<std::string>{
                    "a defender takes from the origin", "a distant Raid", "a faction has had its quota",
                    "a forfeit is paid from a capital", "a game stays tied", "a member plays for a conqueror",
                    "a scenario adds its bonus", "a tie is broken", "an attack within a territory",
                    "decay goes to a neighbour", "decay goes to a rival inside",
                    "several factions Hold a territory", "the published map is out of date",
                    "the stake is more than the loser has"});
}

// Two lone members play for a whole capital, so the first game that they agree on ends the league.
TEST_CASE("a league of one decisive game has its exact answer", "[release]") {
  const Measured league(kName,
                        kSteady +
                            "players=2 map.grid=2,1 members.count=2 members.allocation=even campaign.weeks=5 "
                            "game.sizes=500,500,500,500 battle.draw_rate=0 player.1.skill=1",
                        40'000);
  const double decided = 1 - std::pow(1 - 0.5 * 0.5 * 0.9, 5);
  check_near(league.estimate_of("conquest_rate"), decided);
  check_near(league.estimate_of("games"), decided);
  check_near(league.estimate_of("land_by_games"), 100 * decided);
  check_near(league.estimate_of("first_seat_conquered_rate"), decided / (1 + std::exp(1)));
  CHECK(league["conquest_impossible_rate"] == 0);
}

// One member challenges a faction of two, who cannot challenge back.
TEST_CASE("one Challenge has its exact answer", "[release]") {
  const Measured league(kName,
                        kSteady +
                            "players=2 player.1.members=1 player.1.target=forfeit_farmer player.2.members=2 "
                            "casual.enabled=false campaign.weeks=2 attendance.rate=1",
                        40'000);
  const double accepted = 1 - 0.3 * 0.3;
  CHECK(league["challenges"] == 1);
  check_near(league.estimate_of("unanswered_rate"), 1 - accepted);
  check_near(league.estimate_of("no_show_rate"), accepted * (1 - 0.95 * 0.95));
  check_near(league.estimate_of("land_by_forfeits"),
             (1 - accepted) * 7 + accepted * 2 * 0.05 * 0.95 * 0.75 * 14);
}

TEST_CASE("sign-ups and quitting and empty factions have their exact answers") {
  double none_empty = 0;  // by inclusion and exclusion
  double ways = 1;
  for (int empty = 0; empty < 9; ways *= -(9.0 - empty) / (empty + 1), ++empty)
    none_empty += ways * std::pow(1 - empty / 9.0, 18);
  const Measured still(kName, kSteady + "campaign.weeks=1", 10'000);
  check_near(still.estimate_of("conquest_impossible_rate"), 1 - none_empty);
  check_near(still.estimate_of("empty_factions"), 9 * std::pow(8 / 9.0, 18));

  const std::string idle = "casual.enabled=false challenge.enabled=false decay.per_week=0 campaign.weeks=10 ";
  check_near(Measured(kName, idle + "members.joins_per_week=1.5", 2000).estimate_of("sign_ups"), 15);
  check_near(Measured(kName, idle + "members.late_join=false", 2000).estimate_of("quit_rate"),
             1 - std::pow(0.99, 10));
  CHECK(Measured(kName, idle + "members.count=495 members.joins_per_week=20", 10)["sign_ups"] == 5);
}

TEST_CASE("land never changes the odds of a game") {
  check_near(Measured(kName, kSteady + "policy.target=capital_rush battle.draw_rate=0", 300)
                 .estimate_of("attacker_win_rate"),
             0.5);
}

TEST_CASE("a lone refuser is never conquered") {
  const Measured league(
      kName, kSteady + "player.1.members=1 player.1.target=refuser policy.target=capital_rush", 200);
  CHECK(league["first_seat_conquered_rate"] == 0);
  CHECK(league["any_elimination_rate"] > 0.1);
  CHECK(league["conquest_impossible_rate"] == 1);
}

TEST_CASE("a league's mix of one strategy is that strategy for every faction", "[release]") {
  const PlayerStrategy plays = {{"target", std::string("raider")},
                                {"terms", std::string("any")},
                                {"consent_rate", 0.5},
                                {"issue_rate", 0.3},
                                {"accept_rate", 1.0},
                                {"volunteer_rate", 1.0},
                                {"takes_penalty", std::string("elsewhere")}};
  const Rules usual = rules_of("casual.consent_rate=0");
  Strings settings = {"casual.consent_rate=0"};
  for (int seat = 1; seat <= usual.players(); ++seat) {
    for (const auto& [key, value] : plays) settings.push_back(player_key(seat, key) + "=" + to_text(value));
  }
  const Tally mixed = play(*prepare(with_mix(usual, {{{}, 0}, {plays, 1}})), 128);
  CHECK(mixed == play(*prepare(load_rules(registry(), kName, settings)), 128));
  CHECK_FALSE(mixed == play(*prepare(usual), 128));
}

TEST_CASE("every other way to play or read a league loads and is of its keys' own types") {
  const Rules usual = rules_of();
  int different = 0;
  for (const OtherWay& way : usual.schema->other_ways) {
    bool differs = false;
    for (const auto& [key, value] : way.settings) {
      CHECK(rules_of(key + "=" + to_text(value)).value(key) == value);
      differs = differs || usual.value(key) != value;
    }
    different += differs ? 1 : 0;
  }
  CHECK(different == 6);
}

TEST_CASE("the recorded league is told as before") {
  CHECK(prepare(load_rules(registry(), kName, {"campaign.weeks=6"}))->narrate(1, 1) ==
        read_source("tests/models/campaigns/total_war/playthrough.txt"));
}

}  // namespace wargauge::total_war
