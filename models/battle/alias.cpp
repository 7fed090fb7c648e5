#include "models/battle/alias.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <vector>

namespace wargauge::battle {

void fill_alias_cells(std::span<const double> weights, std::uint32_t first_choice,
                      std::span<std::uint32_t> cells) {
  assert(cells.size() == weights.size() && first_choice + weights.size() <= kAliasChoiceBits + 1);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (total == 0) return;

  std::vector<double> fill;  // each choice's weight, in cells
  std::vector<std::uint32_t> under;
  std::vector<std::uint32_t> over;
  for (std::uint32_t choice = 0; choice < weights.size(); ++choice) {
    fill.push_back(weights[choice] / total * static_cast<double>(weights.size()));
    (fill.back() < 1 ? under : over).push_back(choice);
    cells[choice] = first_choice + choice;  // all its own, unless topped up below
  }
  constexpr double kSteps = 1U << 20U;
  while (!under.empty() && !over.empty()) {
    const std::uint32_t taker = under.back();
    const std::uint32_t giver = over.back();
    under.pop_back();
    const auto threshold = static_cast<std::uint32_t>(std::min(std::round(fill[taker] * kSteps), kSteps - 1));
    cells[taker] = threshold * (kAliasChoiceBits + 1) + first_choice + giver;
    fill[giver] -= 1 - fill[taker];
    if (fill[giver] >= 1) continue;
    over.pop_back();
    under.push_back(giver);
  }
}

}  // namespace wargauge::battle
