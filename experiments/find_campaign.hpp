#pragma once

#include <cstdint>
#include <optional>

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

struct SearchOptions {
  std::uint64_t seed = 1;
  std::uint64_t most = kLongestSearch;
  int threads = 1;
  std::function<void(std::uint64_t searched)> progress;  // called on the caller's thread
};

// The same, whatever the threads.
std::optional<TellingCampaign> search_campaigns(const Campaign& campaign, int measure,
                                                const SearchOptions& options);

}  // namespace wargauge
