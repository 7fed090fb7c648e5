#pragma once

#include "cli/arguments.hpp"
#include "experiments/sweep/sweep.hpp"

namespace wargauge::cli {

struct Workforce {
  int processes = 1;
  int threads = 1;   // in each
  double cores = 1;  // that they can keep busy, all told
};

// What an open sweep is about to play, and the time and the disk space that it should take.
std::string write_plan(const Study& study, const Sweep& sweep, const Arguments& arguments,
                       const Workforce& workforce, const std::filesystem::path& folder);

}  // namespace wargauge::cli
