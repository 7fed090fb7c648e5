#include "experiments/find_campaign.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "analysis/quantity.hpp"
#include "io/input_error.hpp"
#include "sim/block_player.hpp"

namespace wargauge {
namespace {

// Some blocks that follow one another, searched by one thread. What went wrong is held until its turn.
struct Stretch {
  std::vector<TellingCampaign> candidates;
  std::uint64_t end = 0;  // of what was searched
  std::exception_ptr failure;
};

// Past the shortest search, it ends with the first block that has a candidate.
Stretch search_stretch(BlockPlayer& player, std::uint64_t first, std::uint64_t end, std::pair<int, int> sums,
                       bool is_mean) {
  Stretch stretch{{}, first};
  try {
    while (stretch.end < end && (stretch.candidates.empty() || stretch.end < kShortestSearch)) {
      const auto lanes = static_cast<int>(std::min<std::uint64_t>(kBlock, end - stretch.end));
      const Scores& scores = player.play_alone(stretch.end, lanes);
      for (int lane = 0; lane < lanes; ++lane) {
        const TellingCampaign one{stretch.end++, scores.total(sums.first, lane),
                                  scores.total(sums.second, lane)};
        if ((is_mean ? one.denominator : one.numerator) != 0) stretch.candidates.push_back(one);
      }
    }
  } catch (const std::exception&) {
    stretch.failure = std::current_exception();
  }
  return stretch;
}

}  // namespace

std::optional<TellingCampaign> find_campaign(const Campaign& campaign, std::uint64_t seed, int measure,
                                             std::uint64_t most) {
  return search_campaigns(campaign, seed, measure, most, {});
}

std::optional<TellingCampaign> search_campaigns(const Campaign& campaign, std::uint64_t seed, int measure,
                                                std::uint64_t most, const Execution& execution) {
  const std::vector<Quantity> quantities = all_quantities(campaign.shape());
  const bool is_mean =
      std::ranges::find(quantities, measure, &Quantity::index)->measure.kind == MeasureKind::mean;
  if (measure == campaign.shape().sums().place_of(common::hopeless_rate))
    throw InputError(
        "no one campaign shows hopeless games, which are judged from many together. Look for decided_round "
        "instead");
  const std::pair<int, int> sums = campaign.shape().sums().sums_at(measure);
  std::vector<BlockPlayer> players;
  while (std::ssize(players) < std::min(execution.threads, available_threads()))
    players.emplace_back(campaign, seed, execution);
  std::vector<TellingCampaign> candidates;
  TellingCampaign all;
  const auto goes_on = [&] {
    return all.searched < (candidates.empty() ? most : std::min(most, kShortestSearch));
  };
  while (goes_on()) {
    // Long enough that the threads seldom wait for one another, once the search is known to be long.
    const std::uint64_t length =
        kBlock * (all.searched < kShortestSearch ? 1 : 4 + campaign.shape().grain / kBlock);
    std::vector<Stretch> stretches(players.size());
    execution.for_each()(players.size(), [&](std::size_t i) {
      const std::uint64_t first = all.searched + i * length;
      stretches[i] = search_stretch(players[i], first, std::min(first + length, most), sums, is_mean);
    });
    for (const Stretch& stretch : stretches) {
      if (!goes_on()) break;
      if (stretch.failure) std::rethrow_exception(stretch.failure);
      candidates.insert(candidates.end(), stretch.candidates.begin(), stretch.candidates.end());
      all.searched = stretch.end;
    }
    if (goes_on()) execution.report(all.searched, most);
  }
  for (const TellingCampaign& one : candidates) {
    all.numerator += one.numerator;
    all.denominator += one.denominator;
  }
  if (candidates.empty()) return std::nullopt;
  const double usual = is_mean ? all.numerator / all.denominator : 0;
  TellingCampaign best = *std::ranges::max_element(candidates, {}, [usual](const TellingCampaign& one) {
    return std::abs(one.numerator - usual * one.denominator);
  });
  best.searched = all.searched;
  return best;
}

}  // namespace wargauge
