#pragma once

#include "analysis/sweep/digest.hpp"
#include "io/audience.hpp"
#include "report/page.hpp"

namespace wargauge {

// How far one measure moves in a sweep, which parameters move it, and how far to trust that.
struct Influence {
  std::string conclusion;          // it follows the measure's name
  std::vector<std::size_t> order;  // of factors, the weightiest first; empty if they cannot be ranked
  std::vector<std::string> details;
  Table shares;
};

Influence influence_on(const SweepOutline& outline, const SweepDigest& digest, int measure,
                       Audience audience = {});

std::string whole_percent(double share);
std::string with_interval(const Share& share);

}  // namespace wargauge
