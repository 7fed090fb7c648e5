// A Total War league that a test lays out and plays by hand.
#pragma once

#include <map>

#include "experiments/load_rules.hpp"
#include "models/campaigns/total_war/rules.hpp"
#include "tests/support/fixed_battles.hpp"

namespace wargauge::total_war {

using namespace test;

inline Rules rules_of(const std::string& settings = "") {
  return load_rules(registry(), "total-war", split(settings, ' '));
}

using Shares = std::map<int, int>;  // by faction

// The usual grid, with seat 0 at A1, 1 at C1, 2 at E1, 3 at A3 and so on. It has no members, and nothing is
// left to chance: all come, accept and appear, and none joins, quits, challenges, is excused or plays a
// scenario.
struct Position : Watcher {
  explicit Position(const std::string& settings = "")
      : world(rules_of(
            "map.shuffle_seats=false members.count=0 members.late_join=false members.quit_rate=0 "
            "attendance.rate=1 "
            "casual.consent_rate=1 challenge.issue_rate=0 challenge.accept_rate=1 challenge.absent_rate=0 "
            "forfeit.excused_rate=0 game.bonus_scenario_rate=0" +
            (settings.empty() ? "" : " " + settings))),
        league(world) {
    world.battles = battles;
    begin_campaign(league, {1, 0}, *this);
  }

  static int at(std::string_view name) { return (name[1] - '1') * 6 + name[0] - 'A'; }

  static Attack attack(Type type, int attacker, int defender, std::string_view origin,
                       std::string_view target, int size) {
    return {type, false, attacker, defender, at(origin), at(target), size};
  }

  // It is published too.
  void set(std::string_view name, const Shares& wanted) {
    for (const auto& [faction, share] : shares(name)) league.live.add(faction, at(name), -share);
    for (const auto& [faction, share] : wanted) league.live.add(faction, at(name), share);
    league.publish();
  }

  Shares shares(std::string_view name) const {
    Shares found;
    for_each_of(league.live.present(at(name)),
                [&](int faction) { found[faction] = league.live.share(faction, at(name)); });
    return found;
  }

  void enrol(const std::vector<int>& armies) {
    for (const int army : armies) sign_up(league, army);
  }

  // The attacker's result, and the shares of points lost.
  void fix(Result result, double attacker_loss = 0, double defender_loss = 0) {
    battles->outcomes.push_back({result, attacker_loss, defender_loss});
  }

  void see(const Event& event) override { ++deeds[event.deed]; }
  void see(const Game& game) override { games.push_back(game); }
  void see(const Transfer&) override {}

  World world;
  League league;
  std::shared_ptr<FixedBattles> battles = std::make_shared<FixedBattles>();
  std::map<Deed, int> deeds;
  std::vector<Game> games;
};

}  // namespace wargauge::total_war
