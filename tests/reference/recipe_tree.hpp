// A recipe as a tree, in the words of docs/reference/recipes.md. Tests make these; nothing parses one.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/battle/unequal/config.hpp"
#include "models/kit/attendance.hpp"
#include "sim/rolls.hpp"

namespace wargauge::reference::plain {

struct Formula {
  enum class Kind { number, dice, name, call };

  Kind kind = Kind::number;
  std::string name =
      {};  // of a call: a sign, a function or a table. A minus sign before a value is "negate".
  std::vector<Formula> arguments = {};
  double number = 0;
  DiceTerm dice = {};
  bool is_enemys = false;

  // Filled in by `address_rolls`.
  std::uint32_t purpose = 0;
  std::vector<Formula> stands_for = {};  // this mention's own copy of a named formula, or of a table's cells
};

struct Track {
  std::string name = {};
  Formula start = {};
  std::optional<Formula> least = {}, most = {};
};

struct Choice {
  double usual = 0;
  std::map<int, double> by_seat;
};

struct Table {
  std::vector<Range> rows;
  std::vector<Range> columns = {};  // there may be none
  std::vector<Formula> cells = {};  // a row at a time
};

struct Change {
  std::string verb;  // "add" or "set"
  std::string track;
  Formula amount;
};

struct Rule {
  std::string name;
  std::string at;
  std::optional<Formula> when = {};
  std::vector<Change> changes = {};
  bool enabled = true;
  std::optional<Formula> repeat = {};
};

struct OwnMeasure {
  std::string name;
  std::string at;
  std::optional<Formula> when;
  Formula value;
};

struct Recipe {
  int players = 2;
  std::optional<Formula> rounds, until;
  bool carry_over = true;
  std::vector<double> skills;

  std::map<std::string, double> custom;
  std::map<std::string, Choice> choices;
  std::vector<Track> tracks;
  std::map<std::string, Formula> formulas;
  std::map<std::string, Table> tables;
  std::vector<Rule> rules;
  std::vector<OwnMeasure> measures;

  std::string pairing = "random";
  int playoff = 0;
  std::optional<Formula> takes_part, allow, prefer, capture;
  std::string map;  // the lines under [map], which only an Atlas reads

  unequal::Config battle;
  std::optional<Formula> strength, edge, score;

  std::vector<Formula> by;  // empty for the default
  std::optional<Formula> condition, out;

  Attendance attendance;  // with a seat for each player

  // A campaign under way.
  int played = 0;
  std::map<int, std::map<std::string, double>> given;  // by seat: tracks, and such as `wins`
  std::optional<int> seat_out;
};

}  // namespace wargauge::reference::plain
