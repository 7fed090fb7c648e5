#pragma once

#include "cli/report/page.hpp"
#include "sim/system.hpp"

namespace wargauge::cli {

// One campaign as a chart and a diary. If its script fails, the diary ends with why.
Section story_section(const Campaign& campaign, std::uint64_t seed, std::uint64_t number,
                      const std::string& introduction);

struct Telling {
  std::uint64_t number = 0;
  std::string introduction;
};

// The one among the first `most` that best shows the measure; failing that, the first.
Telling find_telling(const Campaign& campaign, std::uint64_t seed, int measure, std::uint64_t most);

}  // namespace wargauge::cli
