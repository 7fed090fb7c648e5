// The rows of a log, each as games between two players, and an account of how they were read.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/fit/log_layout.hpp"

namespace wargauge {

struct LogRow {
  SideNames keys;       // by which names are compared
  SideNames spellings;  // as typed
  Score score;          // the first side's
  std::optional<double> advantage;
  std::string occasion;
  std::optional<std::array<double, 2>> points;
  bool hides_winner = false;  // a mirror match, whose winner is given by name
};

struct LogAccount {
  std::string reading;
  std::vector<std::string> notes;  // with no full stops
  std::vector<std::string> other_columns;
};

// Leaves out byes and games that were not played. Throws InputError with every row that makes no sense.
LogAccount read_log_rows(const InputFile& file, const std::string& encoding, const LogLayout& layout,
                         const std::function<void(const LogRow&)>& on_row);

}  // namespace wargauge
