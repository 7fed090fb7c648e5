// The plain simulators that speeds are measured against, in campaigns of HOTT a second.
#pragma once

#include <map>

#include "bench/harness.hpp"

namespace wargauge::bench {

// That of the tests, and `baseline` unless it is empty; by name.
std::map<std::string, double> time_rivals(const std::string& baseline, const Folder& folder);

}  // namespace wargauge::bench
