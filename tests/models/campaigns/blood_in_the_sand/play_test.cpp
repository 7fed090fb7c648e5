#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/input_error.hpp"
#include "report/verdict.hpp"
#include "tests/models/campaigns/blood_in_the_sand/auditor.hpp"
#include "tests/models/campaigns/blood_in_the_sand/position.hpp"
#include "tests/support/random_rules.hpp"

namespace wargauge::sand {

namespace {

constexpr const char* kName = "blood-in-the-sand";

Auditor audit(War& war, std::uint64_t campaign) {
  Auditor auditor(war);
  play_campaign(war, {1, campaign}, auditor);
  return auditor;
}

std::string random_desert(DiceStream& dice) {
  const Strings sites = {"'graveyard'", "'Farmland'", "'mercenary camp'", "'minion village'", "", "", "", ""};
  return random_map(16 + pick(dice, 30), dice, [&](int) { return sites[pick(dice, 8)]; });
}

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace

TEST_CASE("every invariant of Blood in the Sand holds on random rules and maps") {
  const Scratch scratch;
  int played = 0;
  std::set<Deed> deeds;
  for (std::uint64_t trial = 0; trial < 400; ++trial) {
    DiceStream dice({7, trial});
    Strings settings = random_settings(kName, dice);
    if (trial % 2 == 1) settings.push_back("map.file=" + scratch.write("map.toml", random_desert(dice)));
    if (trial % 8 == 1) {
      const Strings owners = {"'faction 1'", "'faction 2'", "'faction 1'", ""};
      scratch.write("map.toml", random_map(20, dice, [&](int number) {
                      return owners[number < 2 ? number : pick(dice, 4)];
                    }));
      settings.insert(settings.end(), {"start.round=5", "player.2.start.bank=9"});
    }
    INFO("trial " << trial << ": " << fmt::to_string(fmt::join(settings, " ")));
    std::optional<World> world;
    try {
      world.emplace(load_rules(registry(), kName, settings));
    } catch (const InputError&) {  // the settings do not go together
      continue;
    }
    ++played;
    War war(*world);
    for (int campaign = 0; campaign < 2; ++campaign) {
      const Auditor auditor = audit(war, campaign);
      CHECK(auditor.faults == std::set<std::string>());
      deeds.insert(auditor.deeds.begin(), auditor.deeds.end());
    }
  }
  CHECK(played > 300);
  CHECK(deeds.size() == kDeeds);
}

TEST_CASE("the auditor of Blood in the Sand notices points from nowhere") {
  const World world(rules_of());
  War war(world);
  Auditor auditor(war);
  begin_campaign(war, {1, 0}, auditor);
  ++war.factions[1].bank;
  play_round(war);
  CHECK(auditor.faults == std::set<std::string>{"a bank is what was earned less what was paid"});
}

TEST_CASE("every rule of Blood in the Sand comes into play under the defaults") {
  const World world(rules_of());
  War war(world);
  std::set<Deed> deeds;
  std::set<std::string> used;
  for (int campaign = 0; campaign < 100; ++campaign) {
    const Auditor auditor = audit(war, campaign);
    REQUIRE(auditor.faults == std::set<std::string>());
    deeds.insert(auditor.deeds.begin(), auditor.deeds.end());
    used.insert(auditor.rules_used.begin(), auditor.rules_used.end());
  }
  // On the grid an army is hardly ever trapped, and these players always have somewhere to go.
  deeds.insert({Deed::destroyed, Deed::regrouped, Deed::eliminated, Deed::passed});
  CHECK(deeds.size() == kDeeds);
  CHECK(used == std::set<std::string>{"Farmland",
                                      "Graveyard",
                                      "Mercenary Camp",
                                      "Minion Village",
                                      "a battle is at the ceiling",
                                      "a faction entry is bought",
                                      "a hireling is bought abroad",
                                      "a repair",
                                      "a winner's heavy is wrecked",
                                      "a winner's unit is halved",
                                      "a winner's unit is wiped out",
                                      "a withdrawal to other land",
                                      "a withdrawal to own land",
                                      "a worn entry is benched",
                                      "an army fights worn",
                                      "an attack is repelled",
                                      "an objective is taken",
                                      "heavies go inert",
                                      "site bonuses add up",
                                      "wear piles up"});
}

// Two factions of one territory each attack in turn. A winner loses every model, so comes back worth 19.8.
TEST_CASE("a week of two battles has its exact answer", "[release]") {
  const Scratch scratch;
  const std::string settings =
      "players=2 campaign.rounds=1 attendance.rate=1 armies.per_faction=1 setup.territories=1 "
      "sites.count_per_type=0 elimination.rule=no_territory recruit.enabled=false battle.objective_rate=0 "
      "battle.loss_sd=0 battle.winner_loss=1 battle.loser_loss=0 reinforcements.per_unit=0 "
      "reinforcements.per_heavy=0 player.1.skill=0.5 map.file=" +
      scratch.write("two.toml", "territory = [{name='a', borders='b'}, {name='b', borders='a'}]");
  const auto chance = [](double lead) { return (logistic(lead + 0.2) + logistic(lead - 0.2)) / 2; };
  const double first = chance(0.5);
  const double second = chance(0.5 + 2 * std::log(25 / 19.8));
  const Measured rules(kName, settings, 40'000);
  check_near(rules.estimate_of("first_seat_win_rate"), first + (1 - first) * second / 2);
  check_near(rules.estimate_of("battles"), 2 - first);
  check_near(rules.estimate_of("win_rate_run_1"), 1 - second);
  check_near(rules.estimate_of("unspent_points"), (2 - first) * (3.5 + 2) / 2);
  CHECK_THAT(rules["run_condition"], WithinAbs(100 * 19.8 / 25, 1e-9));
  check_near(Measured(kName, settings + " carry_over=false", 40'000).estimate_of("win_rate_run_1"),
             1 - first);
}

TEST_CASE("an interceptor's chance is that of its starting roll") {
  const Measured rules(kName, "attrition.enabled=false recruit.enabled=false battle.first_turn_logit=2", 500);
  check_near(rules.estimate_of("interceptor_win_rate"), (10 * logistic(2) + 21 * logistic(-2)) / 31);
}

TEST_CASE("no seat or nature is favoured by how the campaign is simulated") {
  const Measured rules(kName,
                       "turns.order=random setup.territories=4 sites.graveyard.bonus=0 "
                       "sites.farmland.bonus=0 campaign.rounds=8",
                       4000);
  check_near(rules.estimate_of("first_seat_win_rate"), 0.25);
  check_near(rules.estimate_of("undead_win_rate"), 0.25);
}

TEST_CASE("the ordinary player beats the random one and the turtle") {
  for (const std::string policy : {"random", "turtle"})
    CHECK(Measured(kName, "players=2 player.2.move=" + policy, 300)["first_seat_win_rate"] > 0.9);
}

TEST_CASE("the ordinary players find battles with no interception, unless they never look for one") {
  CHECK(Measured(kName, "interception.enabled=false", 200)["battles"] > 20);
  CHECK(Measured(kName, "interception.enabled=false policy.attack=never", 200)["battles"] == 0);
}

TEST_CASE("each choice in Blood in the Sand plays alike from a mix, the seats and the general key",
          "[release]") {
  // Here every choice has a part in play.
  const std::string base =
      "campaign.rounds=14 casualties.mode=permanent recruit.repair_cost=4 policy.throw_below=0.97 "
      "policy.attack=if_favoured";
  const auto sums = [](const Rules& rules) { return play(*prepare(rules), 64); };
  const Rules usual = rules_of(base);
  for (const Parameter& choice : usual.schema->per_player) {
    if (!choice.is_chosen) continue;
    std::vector<Value> values;
    values.reserve(choice.deeds.size() + 1);
    for (const auto& [value, deed] : choice.deeds) values.push_back(value);
    if (choice.useful)
      values.push_back(choice.kind == ValueKind::whole ? plainest(choice.useful->high)
                                                       : Value(choice.useful->high));
    bool matters = false;
    for (const Value& value : values) {
      const std::string setting = choice.key + '=' + to_text(value);
      INFO(setting);
      const Tally general = sums(rules_of(fmt::format("{} policy.{}", base, setting)));
      CHECK(general == sums(with_mix(usual, {{{}, 0}, {{{choice.key, value}}, 1}})));
      CHECK(general == sums(rules_of(fmt::format("{0} player.1.{1} player.2.{1} player.3.{1} player.4.{1}",
                                                 base, setting))));
      matters = matters || !(general == sums(usual));
    }
    INFO(choice.key);
    CHECK(matters);
  }
}

TEST_CASE("each other way to play Blood in the Sand keeps the invariants") {
  const Rules usual = rules_of();
  for (const OtherWay& way : usual.schema->other_ways) {
    INFO(way.words);
    Rules rules = usual;
    for (const auto& [key, value] : way.settings) rules.settings[key] = {value, "another way"};
    const World world(rules);
    War war(world);
    CHECK(audit(war, 0).faults == std::set<std::string>());
  }
}

TEST_CASE("the fixed lists of 35 never shop") {
  const Measured rules("blood-in-the-sand/fixed-35", "", 100);
  CHECK(rules["battle_size"] == 35);
  CHECK(rules["hireling_share_attack"] == 0);
  CHECK(rules["unspent_points"] == rules["points_earned"]);
  CHECK(rules["run_condition"] < 95);
}

TEST_CASE("the verdict says when winning wears an army down and not otherwise", "[release]") {
  const auto verdict = [](const std::string& setting) {
    const auto rules = prepare(load_rules(registry(), "blood-in-the-sand/fixed-35", {setting}));
    const Tally control = play(
        *prepare(load_rules(registry(), "blood-in-the-sand/fixed-35", {setting, "carry_over=false"})), 1000);
    return find_verdict(rules->shape(), play(*rules, 1000), &control).at(1).conclusion;
  };
  check_says(verdict("attrition.enabled=true"), {"Winning wears an army down"});
  check_says(verdict("attrition.enabled=false"), {"about as strong as before"});
}

TEST_CASE("the recorded campaign of Blood in the Sand is told as before") {
  CHECK(prepare(load_rules(registry(), kName, {"campaign.rounds=8"}))->narrate(1, 1) ==
        read_source("tests/models/campaigns/blood_in_the_sand/playthrough.txt"));
}

}  // namespace wargauge::sand
