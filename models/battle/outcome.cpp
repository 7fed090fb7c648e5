#include "models/battle/outcome.hpp"

namespace wargauge::battle {

std::array<double, 3> winning_chances(const Outcomes& outcomes) {
  std::array<double, 3> chances{};
  for (const Outcome& outcome : outcomes) chances[static_cast<int>(outcome.winner)] += outcome.chance;
  return chances;
}

}  // namespace wargauge::battle
