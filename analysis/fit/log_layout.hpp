// Which columns of a log hold what, judged from its headings and its first rows.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/fit/log_cells.hpp"
#include "analysis/fit/log_headings.hpp"
#include "io/file_source.hpp"

namespace wargauge {

constexpr const char* kLogKeeper = "(you)";  // of a log that names only the opponents

// One place in which a row may have its result: a column of results, or two of scores.
struct ResultSource {
  std::vector<std::size_t> columns;
  std::optional<ResultColumn> results;
};

struct LogLayout {
  LogHeadings headings;
  Sides sides = Sides::attacker;
  std::array<std::optional<std::size_t>, 2> players;  // the first is none if it is always kLogKeeper
  std::set<std::string> real_names;                   // that look like a bye, but have won a game

  // The first source that is filled in counts. With none, there are tallies, or the first side won.
  std::vector<ResultSource> sources;
  std::optional<ColumnPair> tallies;  // of each side's wins
  std::optional<std::size_t> draws;   // a tally beside those, and otherwise yes or no
  std::vector<std::size_t> remarks;   // beside a winner and a loser: they may say "draw" or "walkover"
  std::optional<ColumnPair> margins;  // their scores, which decide nothing
  bool spells_out_draws = false;      // the first source has some, so it does not leave them blank
  bool is_standard = false;           // attacker, defender and winner, which no other column overrules
  bool is_settled = false;            // the first source counts even where another has the other side winning

  std::optional<std::size_t> count;
  std::optional<ColumnPair> strengths;
  std::vector<std::size_t> occasions;  // they tell a rematch from a game that is listed twice

  // "--result winner" or "--scores a,b".
  std::string option_for(const ResultSource& source) const;
  std::string named(const std::vector<std::size_t>& columns) const;
};

// Throws InputError if there is no reading, or more than one. That lists the options which would settle it.
LogLayout find_layout(const InputFile& file, const std::string& encoding, const LogColumns& given);

}  // namespace wargauge
