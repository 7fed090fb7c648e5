// From a sweep's journal to its files.
#pragma once

#include "cli/output.hpp"
#include "experiments/sweep/journal.hpp"

namespace wargauge::cli {

// Writes the files, and returns the findings and what was written. The report begins with any `cautions`.
std::string write_results(const Registry& registry, const Journal& journal,
                          const std::vector<std::string>& shown, const Destination& to,
                          const std::vector<std::string>& cautions = {});

// Of a damaged journal it writes the sound points, and then throws.
void export_sweep(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
