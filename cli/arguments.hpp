#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiments/trial.hpp"
#include "io/csv_writer.hpp"

namespace wargauge::cli {

enum class Command { rules, run, replay, battle };

struct Arguments {
  Command command = Command::rules;
  std::string rules;  // a built-in name or a path
  std::vector<std::string> overrides;
  Effort effort;
  std::uint64_t seed = 1;
  int threads = 1;
  std::optional<std::string> out;
  CsvStyle csv_style = CsvStyle::comma;
  bool no_control = false;
  std::uint64_t campaign = 0;
  std::optional<std::string> find;
  bool table = false;
  bool reference = false;
};

// None if the help or the version was wanted, and has been printed. Throws InputError for a mistake.
std::optional<Arguments> parse_arguments(int argc, char** argv);

}  // namespace wargauge::cli
