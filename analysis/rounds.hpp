#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/round_profile.hpp"

namespace wargauge {

constexpr std::array<int, 5> kPercentiles = {5, 25, 50, 75, 95};

struct Average {
  double mean = 0;
  std::optional<double> std_error;  // none from a single campaign
};

struct Spread {
  Average average;
  std::array<int, kPercentiles.size()> percentiles{};  // `amounts`, made whole and plain
  std::array<double, kPercentiles.size()> amounts{};   // the least with that share at or below it
  bool is_known = true;
};

struct RoundSummary {
  std::uint64_t campaigns = 0;  // that reached this round
  Spread condition;             // in those campaigns
  Spread holdings;
  Average never_out;  // share of players, in all campaigns; one that has ended stays as it was
};

std::vector<RoundSummary> summarise_rounds(const RoundProfile& profile, int players,
                                           bool battles_are_sampled);

}  // namespace wargauge
