// One campaign of a recipe at one moment, and what a formula comes to there.
#pragma once

#include <set>
#include <stdexcept>

#include "models/kit/lands.hpp"
#include "tests/reference/plain_recipe_dice.hpp"

namespace wargauge::reference::plain {

constexpr int kNobody = -1;

// What stops a run, such as dividing by zero.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Player {
  std::map<std::string, double> has;  // tracks and choices, and such as `wins` and `won`
  std::vector<int> opponents;         // once for each meeting
  std::optional<int> out_in;          // the round
  bool is_in_playoff = false;
  std::optional<int> beaten_in;  // the round of the play-off
};

// For whom a formula is worked out.
struct View {
  int self = 0;
  int enemy = kNobody;
  std::optional<int> target = {};  // a territory
  bool is_battle = false;
  int roller = self;  // the seat whose dice are used
  bool sees_stand_ins = is_battle;
};

struct Position {
  double value(const Formula& formula, const View& view) const;
  bool holds(const Formula& formula, const View& view) const;

  // These throw Failure unless it is within the limit of an amount, or is a whole number in the range.
  static double amount(double value);
  static int whole(double value, int least, int most);

  bool is_missing(int seat) const {  // with no stand-in
    return !roll.is_here(seat) && recipe.attendance.absent != Absence::stand_in;
  }
  bool is_gone(int seat) const { return is_missing(seat) && roll.gone()[seat]; }
  double skill(const View& view) const;

  std::vector<int> still_in() const;
  std::vector<int> ranks() const;  // by seat

  const Recipe& recipe;
  const Atlas* atlas;
  RecipeDice dice;
  std::set<std::string>& reached;  // gains each name, sign and function that is worked out
  std::vector<Player> players = {};
  std::optional<Lands> lands = {};
  int rounds = 0;
  bool is_playoff = false;
  Roll roll = Roll(recipe.attendance);
};

}  // namespace wargauge::reference::plain
