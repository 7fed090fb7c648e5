#pragma once

#include "experiments/tune/search.hpp"

namespace wargauge::cli {

std::string write_tuning(const Edits& edits, const std::vector<Goal>& goals, const TuneOptions& options,
                         const Tuning& tuning);

}  // namespace wargauge::cli
