#include "analysis/rounds.hpp"

#include <algorithm>
#include <cmath>

namespace wargauge {
namespace {

struct Sample {
  const RoundCounts& round;
  int players;
  bool by_sets;  // since its battles were sampled
};

double variance_between_sets(const Moments& totals, const RoundCounts& round, double mean) {
  double pulls = 0;
  for (int set = 0; set < kSets; ++set)
    pulls += std::pow(
        static_cast<double>(totals.by_set[set]) - mean * static_cast<double>(round.campaigns_by_set[set]), 2);
  const auto sets = static_cast<double>(kSets - std::ranges::count(round.campaigns_by_set, 0U));
  return pulls / std::pow(static_cast<double>(round.campaigns), 2) * sets / (sets - 1);
}

// The campaign is the sample, so the error comes from campaigns' totals.
Average per_player(const Moments& totals, const Sample& sample) {
  const auto count = static_cast<double>(sample.round.campaigns);
  const double mean = (static_cast<double>(totals.sum) + totals.real_sum) / count;
  if (sample.round.campaigns < 2) return {mean / sample.players};
  const double variance =
      sample.by_sets
          ? variance_between_sets(totals, sample.round, mean)
          : std::max(0.0, (static_cast<double>(totals.squares) + totals.real_squares) / count - mean * mean) /
                (count - 1);
  return {mean / sample.players, std::sqrt(variance) / sample.players};
}

Spread spread_of(const Distribution& distribution, const Sample& sample) {
  if (distribution.is_unknown) return {.is_known = false};
  Spread spread{per_player(distribution.totals, sample)};
  const std::map<double, std::uint32_t> players_at = distribution.all();
  auto next = players_at.begin();
  std::uint64_t at_or_below = 0;
  for (std::size_t i = 0; i < kPercentiles.size(); ++i) {
    while (100 * at_or_below < kPercentiles[i] * sample.round.campaigns * sample.players)
      at_or_below += next++->second;
    spread.amounts[i] = std::prev(next)->first;
    spread.percentiles[i] = static_cast<int>(std::clamp<double>(spread.amounts[i], 0, kMaxAmount));
  }
  return spread;
}

}  // namespace

std::vector<RoundSummary> summarise_rounds(const RoundProfile& profile, int players,
                                           bool battles_are_sampled) {
  std::vector<RoundSummary> summaries;
  Moments ever_out;
  for (const RoundCounts& round : profile.rounds()) {
    ever_out.add(round.out_gain);
    const Average out = per_player(ever_out, {profile.rounds().front(), players, battles_are_sampled});
    summaries.push_back({round.campaigns,
                         spread_of(round.condition, {round, players, battles_are_sampled}),
                         spread_of(round.holdings, {round, players, battles_are_sampled}),
                         {1 - out.mean, out.std_error}});
  }
  return summaries;
}

}  // namespace wargauge
