// A Warmaster board that a test lays out and plays by hand.
#pragma once

#include "experiments/load_rules.hpp"
#include "models/campaigns/warmaster/rules.hpp"
#include "tests/support/fixed_battles.hpp"

namespace wargauge::test::of_warmaster {

using namespace warmaster;

inline Rules warmaster_rules(const std::string& settings = "") {
  return load_rules(registry(), "warmaster", split(settings, ' '));
}

// The choices' own defaults, in place of the built-in's.
inline const std::string kBoldPlayers =
    "policy.fight_ratio=0.9 policy.attack_margin=1 policy.wary=false policy.endgame=0 policy.garrison=0 "
    "policy.targets=nearest";

// A grid of 6 by 6 with Blue's capital at A1 and Red's at F6, and nothing else. Both sides answer an intruder
// with `stance`.
struct Position : Watcher, Player {
  explicit Position(const std::string& settings = "") : world(warmaster_rules(settings)), war(world) {
    world.battles = battles;
    war.watcher = this;
    war.players = {this, this};
    war.luck = {1, 0};
    war.clear();
    for (Side& side : war.sides) side.ledger.bought = -war.rules.starting_points();
    war.sides[kBlue].capital = settle(kBlue, "A1", Settlement::city, 3);
    war.sides[kRed].capital = settle(kRed, "F6", Settlement::city, 3);
  }

  static int at(std::string_view name) { return (name[1] - '1') * 6 + name[0] - 'A'; }
  Province& operator[](std::string_view name) { return war.provinces[at(name)]; }

  void own(int side, const Strings& names) {
    for (const std::string& name : names) war.give(at(name), side);
  }

  int settle(int side, const std::string& name, Settlement kind = Settlement::town, int wall = 1) {
    own(side, {name});
    war.found(at(name), kind, wall);
    return at(name);
  }

  Army& army(int side, std::string_view name, int points) {
    war.sides[side].ledger.bought += points;
    return war.add_army(side, at(name), points);
  }

  void begin(Season season) {
    war.round = static_cast<int>(season);
    begin_season(war);
  }

  void next_season() {
    end_season(war);
    begin_season(war);
  }

  // The tabletop attacker's result, and the shares lost.
  void fix(Result result, double attacker_loss = 0, double defender_loss = 0) {
    battles->outcomes.push_back({result, attacker_loss, defender_loss});
  }

  void see(const Event& event) override { deeds.push_back(event.deed); }
  void see(const Battle& battle) override { fought.push_back(battle); }
  void spend(War&) override {}
  int urgency(const War&, const Army&) const override { return 0; }
  void move(War&, Army& army) override { movers.push_back(10 * army.side + army.number); }
  Stance respond(const War&, const Army&, const Army&) override { return stance; }

  World world;
  War war;
  std::shared_ptr<FixedBattles> battles = std::make_shared<FixedBattles>();
  Stance stance = Stance::fight;
  std::vector<Deed> deeds;
  std::vector<Battle> fought;
  std::vector<int> movers;  // Blue 2 is 2, and Red 2 is 12
};

// Blue is played by a bold commander, with open books.
struct Puzzle : Position {
  explicit Puzzle(const std::string& settings = "")
      : Position(kBoldPlayers + " information.hidden_strength=false" + settings) {
    own(kBlue, {"B1", "A2", "B2"});
  }

  void think(Season season, Army& army, int year = 1) {
    war.round = (year - 1) * kSeasons + static_cast<int>(season);
    begin_season(war);
    blue->move(war, army);
  }

  void give_talents(int talents, int year = 1) {
    war.round = (year - 1) * kSeasons;
    war.sides[kBlue].talents = talents;
    blue->spend(war);
  }

  std::unique_ptr<Player> blue = make_commander(world, kBlue);
};

}  // namespace wargauge::test::of_warmaster
