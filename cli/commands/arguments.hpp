#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/comparison.hpp"
#include "analysis/fit/fit.hpp"
#include "experiments/sweep/study.hpp"
#include "io/csv_writer.hpp"
#include "models/registry.hpp"

namespace wargauge::cli {

enum class Command {
  rules,
  run,
  replay,
  battle,
  compare,
  sweep,
  export_sweep,
  explain,
  tune,
  exploit,
  forecast,
  fit,
  serve
};

struct Arguments {
  Command command = Command::rules;
  std::string rules;  // a built-in name or a path
  std::vector<std::string> overrides;
  Effort effort;  // empty unless one was given
  std::uint64_t seed = 1;
  int threads = 1;
  std::optional<std::string> out;
  CsvStyle csv_style = CsvStyle::comma;
  bool no_control = false;
  bool no_adapt = false;
  bool shortlist = false;
  bool as_written = false;  // with no other ways of playing or reading the rules
  bool report = true;
  bool all = false;  // even on a terminal
  int port = 8420;
  std::uint64_t campaign = 0;
  std::optional<std::string> find;
  bool table = false;

  bool reference = false;
  BattleQuery query;                // but for its sampling
  std::vector<std::string> rivals;  // the RULES after the first; or all of those to serve
  std::vector<AxisRequest> axes;
  Matters matters;
  std::optional<Design> design;
  bool replace = false;
  std::uint64_t points = 0;
  std::optional<double> time_limit;  // in seconds
  std::vector<std::string> shown;
  std::optional<std::string> player;  // a name or a seat
  std::optional<std::string> standings;
  std::optional<int> played;  // rounds
  std::vector<std::string> goals;
  int most_changes = 0;  // or no limit
  std::string journal;   // or its folder
  std::string log;       // of real games
  std::string encoding;  // of that log
  LogColumns log_columns;
  FitOptions fit;
  std::set<std::string> given;  // the options that were typed, such as "--seed"

  bool gives_effort() const { return effort.campaigns > 0 || effort.precision; }
  Effort effort_or(const Effort& usual) const { return gives_effort() ? effort : usual; }
};

// None if the help or the version was wanted, and has been printed. Throws InputError for a mistake.
std::optional<Arguments> parse_arguments(const Registry& registry, int argc, char** argv);

}  // namespace wargauge::cli
