#include "analysis/rounds.hpp"

#include <algorithm>
#include <cmath>

namespace wargauge {
namespace {

// The campaign is the sample, so the error comes from campaigns' totals.
Average per_player(const Moments& totals, std::uint64_t campaigns, int players) {
  const auto count = static_cast<double>(campaigns);
  const double mean = static_cast<double>(totals.sum) / count;
  if (campaigns < 2) return {mean / players};
  const double variance = std::max(0.0, static_cast<double>(totals.squares) / count - mean * mean);
  return {mean / players, std::sqrt(variance / (count - 1)) / players};
}

Spread spread_of(const Distribution& distribution, std::uint64_t campaigns, int players) {
  Spread spread{per_player(distribution.totals, campaigns, players)};
  std::uint64_t at_or_below = 0;
  int amount = -1;
  for (std::size_t i = 0; i < kPercentiles.size(); ++i) {
    while (100 * at_or_below < kPercentiles[i] * campaigns * players) {
      at_or_below += distribution.players_at[++amount];
    }
    spread.percentiles[i] = amount;
  }
  return spread;
}

}  // namespace

std::vector<RoundSummary> summarise_rounds(const RoundProfile& profile, int players) {
  std::vector<RoundSummary> summaries;
  Moments ever_out;
  for (const RoundCounts& round : profile.rounds()) {
    ever_out.sum += round.out_gain.sum;
    ever_out.squares += round.out_gain.squares;
    const Average out = per_player(ever_out, profile.rounds().front().campaigns, players);
    summaries.push_back({round.campaigns,
                         spread_of(round.condition, round.campaigns, players),
                         spread_of(round.holdings, round.campaigns, players),
                         {1 - out.mean, out.std_error}});
  }
  return summaries;
}

}  // namespace wargauge
