// What was met in reading a log, and the words for it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/fit/log_layout.hpp"

namespace wargauge {

// Some rows of one kind.
class LogLines {
 public:
  void add(int line);
  std::int64_t count() const { return count_; }

  // "2 byes (lines 8 and 9)".
  std::string as(std::string_view thing) const;

 private:
  std::vector<std::string> first_;
  std::int64_t count_ = 0;
};

struct LogSightings {
  LogLines byes;
  LogLines forfeits;
  LogLines unplayed;
  LogLines blanks;
  LogLines titles;
  LogLines from_others;  // games whose result was not in the first source
  LogLines nil_all;      // draws at 0-0
  LogLines level_wins;   // with a winner and a loser, but level scores
  double highest_score = 0;
  std::set<std::string> nobodies;

  // By source. Level scores may have had a tie-break, and close ones may count as a draw.
  std::map<std::size_t, LogLines> near_misses;
  std::map<std::size_t, LogLines> contradictions;

  // Of the first source.
  std::map<GameResult, std::string> codes;
  bool has_names = false;
  bool has_scores = false;
};

// Sentences that say which columns were read, and how.
std::string describe_reading(const LogLayout& layout, const LogSightings& seen);

std::vector<std::string> notes_on_rows(const LogLayout& layout, const LogSightings& seen);

// Throws InputError if two sources give different winners, and neither has a better claim.
void check_agreement(const std::string& file, const LogLayout& layout, const LogSightings& seen);

}  // namespace wargauge
