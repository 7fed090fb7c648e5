#pragma once

#include <span>

#include "analysis/result_files.hpp"
#include "cli/report/page.hpp"

namespace wargauge::cli {

// Condition as a fan, survival and final holdings, with a series for each batch under its name.
Section rounds_section(std::span<const NamedBatch> variants);

}  // namespace wargauge::cli
