// A board of Blood in the Sand that a test lays out and plays by hand.
#pragma once

#include "experiments/load_rules.hpp"
#include "models/campaigns/blood_in_the_sand/rules.hpp"
#include "tests/support/fixed_battles.hpp"

namespace wargauge::sand {

using namespace test;

inline Rules rules_of(const std::string& settings = "") {
  return load_rules(registry(), "blood-in-the-sand", split(settings, ' '));
}

// The usual grid and starts, with no sites or objectives, and dice that pay 4 to a winner and 2 to a loser.
// Seat 0 is at A1, and is living and hires Mercenaries; 1 is at E5, 2 at E1 and 3 at A5.
struct Position : Watcher {
  explicit Position(const std::string& settings = "")
      : world(rules_of("map.shuffle_seats=false sites.count_per_type=0 battle.objective_rate=0 "
                       "reinforcements.victor=d1+3 "
                       "reinforcements.loser=d1+1 "
                       "player.1.nature=living player.1.hires=mercenaries" +
                       (settings.empty() ? "" : " " + settings))),
        war(world) {
    world.battles = battles;
    begin_campaign(war, {1, 0}, *this);
  }

  static int at(std::string_view name) { return (name[1] - '1') * 5 + name[0] - 'A'; }
  int owner(std::string_view name) const { return war.territories[at(name)].owner; }

  Army& army(int faction, int number = 1) { return war.factions[faction].armies[number - 1]; }

  Army& put(int faction, int number, std::string_view name) {
    war.place(army(faction, number), at(name));
    return army(faction, number);
  }

  void give_site(int faction, Site site, int count = 1) {
    war.factions[faction].sites[static_cast<int>(site)] += count;
  }

  // Where seat 0 would move; kNowhere is a pass.
  int chosen_destination() const {
    const std::optional<Move> chosen = choose_move(war, 0, ~std::bitset<kMostArmies>());
    return chosen ? chosen->destination : kNowhere;
  }

  // The mover's result, and the shares lost.
  void fix(Result result, double mover_loss = 0, double enemy_loss = 0) {
    battles->outcomes.push_back({result, mover_loss, enemy_loss});
  }

  void see(const Event&) override {}
  void see(const Purchase&) override {}
  void see(const Battle& battle) override { fought.push_back(battle); }

  World world;
  War war;
  std::shared_ptr<FixedBattles> battles = std::make_shared<FixedBattles>();

  std::vector<Battle> fought;
};

// Places in the standard list.
enum Slot { kHeavy, kLargeUnit, kSmallUnit, kSolo, kSecondHeavy };

}  // namespace wargauge::sand
