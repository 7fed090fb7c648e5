#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/input_error.hpp"
#include "tests/models/campaigns/warmaster/auditor.hpp"
#include "tests/models/campaigns/warmaster/position.hpp"
#include "tests/support/random_rules.hpp"

namespace wargauge::test::of_warmaster {

namespace {

std::string random_provinces(DiceStream& dice) {
  const Strings features = {"'wild'", "'silver'", "'gold'", "", "", "", "", ""};
  return random_map(12 + pick(dice, 40), dice, [&](int number) {
    return number == 0 && pick(dice, 2) == 0 ? "'red city'" : features[pick(dice, 8)];
  });
}

Auditor audit(War& war, std::uint64_t campaign) {
  Auditor auditor(war);
  play_campaign(war, {1, campaign}, auditor);
  return auditor;
}

}  // namespace

TEST_CASE("every invariant of Warmaster holds on random rules and maps") {
  const Scratch scratch;
  int played = 0;
  for (std::uint64_t trial = 0; trial < 400; ++trial) {
    DiceStream dice({7, trial});
    Strings settings = random_settings("warmaster", dice);
    if (trial % 2 == 1) settings.push_back("map.file=" + scratch.write("map.toml", random_provinces(dice)));
    if (trial % 3 == 1) settings.emplace_back("player.2.strategy=random");
    INFO("trial " << trial << ": " << fmt::to_string(fmt::join(settings, " ")));
    std::optional<World> world;
    try {
      world.emplace(load_rules(registry(), "warmaster", settings));
    } catch (const InputError&) {  // the settings do not go together
      continue;
    }
    ++played;
    War war(*world);
    for (int campaign = 0; campaign < 4; ++campaign)
      CHECK(audit(war, campaign).faults == std::set<std::string>());
  }
  CHECK(played > 300);
}

TEST_CASE("every invariant of Warmaster holds from random positions") {
  const Scratch scratch;
  const Strings marks = {"'blue city'", "'red town'",  "'blue town'", "'red city'", "'blue land'",
                         "'red land'",  "'blue land'", "'gold'",      "'wild'",     ""};
  int played = 0;
  for (std::uint64_t trial = 0; trial < 100; ++trial) {
    DiceStream dice({8, trial});
    Strings settings = random_settings("warmaster", dice);
    const std::string map = random_map(
        4 + pick(dice, 40), dice, [&](int number) { return marks[number < 2 ? number : pick(dice, 10)]; });
    settings.insert(settings.end(), {"map.file=" + scratch.write("map.toml", map),
                                     fmt::format("start.round={}", 1 + pick(dice, 12)),
                                     fmt::format("player.1.start.troops={}", pick(dice, 3000))});
    INFO("trial " << trial << ": " << fmt::to_string(fmt::join(settings, " ")));
    std::optional<World> world;
    try {
      world.emplace(load_rules(registry(), "warmaster", settings));
    } catch (const InputError&) {  // the settings do not go together
      continue;
    }
    ++played;
    War war(*world);
    CHECK(audit(war, trial).faults == std::set<std::string>());
  }
  CHECK(played > 60);
}

TEST_CASE("the auditor notices points that go astray") {
  const World world(warmaster_rules());
  War war(world);
  Auditor auditor(war);
  begin_campaign(war, {1, 0}, auditor);
  war.sides[kRed].armies[1].points -= 1;
  war.tell(Event{Deed::season_ended});
  CHECK(auditor.faults == std::set<std::string>{"an army's points are accounted for", "the ledger balances"});
}

TEST_CASE("every rule of Warmaster comes into play under the defaults", "[release]") {
  const World world(warmaster_rules());
  War war(world);
  std::map<Deed, int> deeds;
  std::set<std::string> used;

  for (int campaign = 0; campaign < 1000 || (deeds[Deed::built] == 0 && campaign < 20'000); ++campaign) {
    const Auditor auditor = audit(war, campaign);
    REQUIRE(auditor.faults.empty());
    for (const auto& [deed, count] : auditor.deeds) deeds[deed] += count;
    used.insert(auditor.rules_used.begin(), auditor.rules_used.end());
  }
  for (int deed = 0; deed < kDeeds; ++deed) {
    CAPTURE(deed);
    CHECK((deeds[static_cast<Deed>(deed)] > 0) ==
          (static_cast<Deed>(deed) != Deed::marched_out));  // an option
  }
  CHECK(used == std::set<std::string>{"a loser takes to neutral land", "a march at home",
                                      "a march into contact", "a march through the wild",
                                      "a strength is misjudged", "a supplied march", "a winner recovers",
                                      "an army is full", "an unsupplied march", "the army limit is reached",
                                      "the militia fights", "the mover defends"});
}

}  // namespace wargauge::test::of_warmaster
