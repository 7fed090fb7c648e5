// A battlefield that a test lays out and plays by hand.
#pragma once

#include <algorithm>

#include "models/battle/field/facts.hpp"
#include "models/battle/field/movement.hpp"
#include "models/battle/field/play.hpp"
#include "models/battle/field/rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::field {

constexpr Direction kSouth = -kNorth;
constexpr Direction kWest = -kEast;

// Of the two sides of a combat: first the mover, the stormer or the shooter.
using Factors = std::array<int, 2>;

// Open ground in the attacker's bound. The defender faces north, with walls on files 1 to 3 of rows 0 to 3.
// The generals are out of the way, at the two ends of file 14.
struct Position : Observer {
  explicit Position(const HouseRules& house = {})
      : rules(*parse_facts(nullptr), house, kMostBounds), battle(rules, Luck{}, kNorth) {
    battle.observer = this;
    build_walls(battle, 1, 0, 3, 4);
    attacker("blades", 14, 23);
    defender("blades", 14, 0);
    begin(kAttacker);
  }

  Element& off_board(Side side, const std::string& type) { return battle.enlist(side, rules.troop(type)); }
  Element& attacker(const std::string& type, int file, int row, Direction facing = kSouth) {
    return put(off_board(kAttacker, type), file, row, facing);
  }
  Element& defender(const std::string& type, int file, int row, Direction facing = kNorth) {
    return put(off_board(kDefender, type), file, row, facing);
  }
  Element& put(Element& element, int file, int row, Direction facing) {
    battle.put(element, square_at(file, row), facing);
    return element;
  }
  Element& general(Side side) { return battle.army(side).front(); }

  void lay(Ground kind, int file, int row, int rows = 1) {
    for (int up = 0; up < rows; ++up) battle.ground[square_at(file, row + up)] |= kind;
  }

  void begin(Side side, int pips = 6) {
    battle.bound = side == kDefender ? 0 : 1;
    begin_bound(battle, pips);
  }

  // The next combat has these dice.
  void load_dice(int first, int second) {
    events.clear();
    for (Luck luck;; ++luck.campaign) {
      DiceStream dice = battle.dice = dice_for(luck, Purpose::combat);
      if (d6(dice) == first && d6(dice) == second) return;
    }
  }

  Factors fight(int first, int second) {
    load_dice(first, second);
    turn_to_face(battle);
    fight_close_combats(battle);
    return factors_of(Happening::fights);
  }

  Factors volley(int first, int second) {
    load_dice(first, second);
    shoot(battle);
    return factors_of(Happening::shoots);
  }

  // How many paces it can go straight ahead.
  int reach(const Element& element) const {
    int steps = 0;
    while (battle.is_free(element.square + (steps + 1) * element.facing) &&
           can_reach(battle, element, element.square + (steps + 1) * element.facing))
      ++steps;
    return steps * step_length(element.facing);
  }

  // Since the dice were last loaded.
  bool saw(Happening what) const { return std::ranges::find(events, what, &Event::what) != events.end(); }
  Factors factors_of(Happening what) const {
    const auto event = std::ranges::find(events, what, &Event::what);
    return event == events.end() ? kNoCombat : Factors{event->scores[0].factor, event->scores[1].factor};
  }

  void see(const Battle& /*battle*/, const Event& event) override { events.push_back(event); }

  static constexpr Factors kNoCombat = {-99, -99};

  Rulebook rules;
  Battle battle;
  std::vector<Event> events;
};

inline bool stands_at(const Element& element, int file, int row) {
  return element.is_fielded() && element.square == square_at(file, row);
}

}  // namespace wargauge::field
