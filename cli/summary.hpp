#pragma once

#include <span>
#include <string>

#include "analysis/result_files.hpp"
#include "cli/layout.hpp"

namespace wargauge::cli {

std::vector<Cells> seat_rows(const Batch& batch);

// The verdict, then the table. `variants` is the rules, and their control if it was played.
std::string write_summary(std::span<const NamedBatch> variants, bool with_seats);

}  // namespace wargauge::cli
