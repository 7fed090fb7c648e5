#pragma once

#include "analysis/sweep/digest.hpp"

namespace wargauge::cli {

// How far one measure moves in a sweep, which parameters move it, and how far to trust that.
std::string write_ranking(const SweepOutline& outline, const SweepDigest& digest, int measure);

}  // namespace wargauge::cli
