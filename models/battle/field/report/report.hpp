// What `battle` shows of the field model.
#pragma once

#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "models/battle/field/config.hpp"
#include "models/battle/field/sample.hpp"
#include "sim/battle_report.hpp"

namespace wargauge::field {

// Every army attacks every army, itself included, on each of the battlefields: a matrix, and matchups.csv.
BattleReport report_match_ups(const Rulebook& rules, const std::vector<Army>& armies,
                              const std::vector<int>& battlefields, std::size_t battles,
                              battle::BreakPoints breaks, const Sampling& sampling);

// What each troop type does for an army that is given a few more AP of it, by the book and under the house
// rules: those that are on, or all six if none is. It gives a table, and worth.csv.
BattleReport report_worth(const Facts& facts, const Config& config, battle::BreakPoints breaks,
                          const Sampling& sampling);

// What each house rule does to the odds: the same battles, on the same dice, with it off and then on. The
// others stay as they are. It gives a table, and house.csv.
BattleReport report_house_rules(const Facts& facts, const Config& config, battle::BreakPoints breaks,
                                const Sampling& sampling);

// One battle, bound by bound, told by watching the code that plays the samples.
std::string tell_story(const Rulebook& rules, const MatchUp& match_up, battle::BreakPoints breaks,
                       const Luck& luck);

// "H6": a file's letter, and a row's number from the north edge.
std::string square_name(Square square);

// North is at the top.
std::string draw_board(const Battle& battle);

// What the board's marks mean.
std::string board_key(const Battle& battle);

// Of a figure from each of several independent battles.
struct Average {
  explicit Average(const std::vector<double>& figures) {
    const auto count = static_cast<double>(figures.size());
    mean = std::accumulate(figures.begin(), figures.end(), 0.0) / count;
    const double squares = std::inner_product(figures.begin(), figures.end(), figures.begin(), 0.0);
    std_error = std::sqrt(std::max(squares / count - mean * mean, 0.0) / (count - 1));
  }

  double half_width() const { return 1.96 * std_error; }

  double mean;
  double std_error;
};

}  // namespace wargauge::field
