// What `sweep` and `export` print and write.
#pragma once

#include "cli/commands/output.hpp"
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

// Writes the files, and returns the findings and what was written. The report begins with any `cautions`.
std::string write_results(const Registry& registry, const Journal& journal,
                          const std::vector<std::string>& shown, const Destination& to,
                          const std::vector<std::string>& cautions = {});

}  // namespace wargauge::cli
