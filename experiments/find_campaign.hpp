#pragma once

#include <cstdint>
#include <optional>

#include "sim/execution.hpp"
#include "sim/system.hpp"

namespace wargauge {

struct TellingCampaign {
  std::uint64_t number = 0;
  double numerator = 0;  // of the measure, in that campaign alone
  double denominator = 0;
  std::uint64_t searched = 0;
};

constexpr std::uint64_t kShortestSearch = 1024;
constexpr std::uint64_t kLongestSearch = 1U << 20U;

// Among the first 1,024 campaigns, the one with the most of a rate's or count's events, or that pulls a
// mean furthest from the rest. A rare event is looked for in up to `most`; none if it never occurs.
std::optional<TellingCampaign> find_campaign(const Campaign& campaign, std::uint64_t seed, int measure,
                                             std::uint64_t most = kLongestSearch);

// The same, whatever the threads. Progress is told on the caller's.
std::optional<TellingCampaign> search_campaigns(const Campaign& campaign, std::uint64_t seed, int measure,
                                                std::uint64_t most, const Execution& execution);

}  // namespace wargauge
