#pragma once

#include "analysis/sweep/digest.hpp"

namespace wargauge::cli {

std::string progress_in_words(const SweepOutline& outline, const SweepDigest& digest);
std::string write_skips(const std::vector<Factor>& factors, const Skips& skips);

// How much of the sweep is done, and what matters most to each of the `shown` measures.
std::string write_findings(const SweepOutline& outline, const SweepDigest& digest,
                           const std::vector<std::string>& shown);

}  // namespace wargauge::cli
