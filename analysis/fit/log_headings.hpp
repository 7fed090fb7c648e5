// What the headings of a log suggest, before any of its cells is read. Columns are counted from 0.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/fit/game_log.hpp"

namespace wargauge {

using LogHeadings = std::vector<std::string>;
using ColumnPair = std::array<std::size_t, 2>;

// Two columns that say the same of each side, as home_score and away_score do.
struct PairedColumns {
  // The first three may all be fitted as players, and the earlier is the likelier.
  enum class Topic { names, ids, armies, scores, wins, strengths, other };

  ColumnPair columns;
  Sides sides;
  Topic topic;
  bool is_by_place = false;  // the two have one heading, so only their order says whose each is

  bool has_players() const { return topic <= Topic::armies; }
};

// A column that may hold a whole result.
struct ResultHeading {
  enum class Topic { winner, result, score };

  std::size_t column;
  Topic topic;
  std::optional<int> side;  // whose result it is, if it says: 1 for player2_won
};

// In lower case, and with only letters and digits: "player1", for "Player #1".
std::string squashed(std::string_view heading);

// The headings of the players' columns, if they are known, may mark others too: host and host_score.
std::vector<PairedColumns> paired_columns(const LogHeadings& headings,
                                          const std::optional<PairedColumns>& players = {});

// In the order of their topics.
std::vector<ResultHeading> result_headings(const LogHeadings& headings, Sides sides);

// The side that a squashed word stands for, as "p2" or "away" does for the second.
std::optional<int> side_called(std::string_view word, Sides sides);

bool has_standard_headings(const LogHeadings& row);  // attacker, defender and winner
bool heads_draws(std::string_view heading);
bool heads_opponents(std::string_view heading);
bool heads_occasions(std::string_view heading);  // a date, a round or an event

}  // namespace wargauge
