// What `battle` asks of a system, and is told.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/parameter.hpp"
#include "sim/sampling.hpp"

namespace wargauge {

// One way to chart a Sheet, with a mark for each row: bars, or a heat map if it has `rows`.
struct SheetChart {
  struct Axis {
    std::string title;
    std::vector<std::string> columns;
    std::string pattern = {};  // to join several by: "{} ({} to {})"
  };

  std::string title;
  std::string caption;
  Axis x;
  std::string value;                     // a column of chances
  std::string std_error = {};            // its column, if there is one
  std::optional<Axis> rows = {};         // of attackers, when `x` is of defenders
  std::optional<Requirement> only = {};  // the rows with this value in this column
  bool is_gain = false;                  // the values are differences of chances
  bool is_sorted = false;                // with the largest first
};

// A table of results, whose rows are produced on demand.
struct Sheet {
  using RowSink = std::function<void(std::span<const Value>)>;

  std::string file;
  std::vector<std::string> columns;
  std::function<void(const RowSink&)> rows;
  std::vector<SheetChart> charts = {};
};

// For rows that are already at hand.
inline auto each_of(std::vector<std::vector<Value>> rows) {
  return [rows = std::move(rows)](const Sheet::RowSink& sink) {
    for (const std::vector<Value>& row : rows) sink(row);
  };
}

// Something that a system can tell of its battles, in place of their odds.
struct BattleTopic {
  enum class Kind {
    results,  // a report, with its sheet in NAME.csv
    story,    // of the query's one battle
    listing,  // text, to be printed just as it is
  };

  std::string name;  // it is asked for by --NAME
  Kind kind = Kind::results;
  std::string help;
  std::optional<Requirement> requirement;
  std::string advice;  // completes "--NAME needs ", for rules that cannot answer
};

struct BattleQuery {
  enum class Topic { odds, story, worth, house };  // as version 1.0.0 asks; `subject` takes its place

  Sampling sampling;
  Topic topic = Topic::odds;
  std::uint64_t battle = 0;  // whose story to tell
  std::string attacker;      // armies for it, in place of the players'
  std::string defender;
  std::vector<int> breaks;   // the attacker's and the defender's, in place of the opening ones
  std::string subject = {};  // the name of one of the system's topics; empty for the odds
};

// What the battle model assumes.
struct BattleReport {
  std::string text;
  std::vector<Sheet> sheets;
  std::optional<Sheet> outcomes;  // every outcome, if the model can list them
  std::string hint = {};          // at what else can be asked
  std::string subtitle = "Battles between equal players.";
};

}  // namespace wargauge
