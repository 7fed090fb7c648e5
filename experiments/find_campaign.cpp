#include "experiments/find_campaign.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "sim/block_player.hpp"

namespace wargauge {

std::optional<TellingCampaign> find_campaign(const Campaign& campaign, std::uint64_t seed, int measure,
                                             std::uint64_t most) {
  const bool is_mean = campaign.shape().measures[measure].kind == MeasureKind::mean;
  BlockPlayer player(campaign, seed);
  std::vector<TellingCampaign> candidates;
  TellingCampaign all;
  while (all.searched < (candidates.empty() ? most : std::min(most, kShortestSearch))) {
    const auto lanes = static_cast<int>(std::min<std::uint64_t>(kBlock, most - all.searched));
    const Scores& scores = player.play_alone(all.searched, lanes);
    for (int lane = 0; lane < lanes; ++lane) {
      const TellingCampaign one{all.searched++, scores.total(SumIndex::numerator(measure), lane),
                                scores.total(SumIndex::denominator(measure), lane)};
      if ((is_mean ? one.denominator : one.numerator) == 0) continue;
      candidates.push_back(one);
      all.numerator += one.numerator;
      all.denominator += one.denominator;
    }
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
