#include "models/battle/outcome.hpp"

#include <cmath>

namespace wargauge::battle {

std::array<double, 3> winning_chances(const Outcomes& outcomes) {
  std::array<double, 3> chances{};
  for (const Outcome& outcome : outcomes) chances[static_cast<int>(outcome.winner)] += outcome.chance;
  return chances;
}

Outcomes with_skill(Outcomes outcomes, double skill_gap) {
  const auto [attacker, defender, draw] = winning_chances(outcomes);
  const double boost = std::exp(skill_gap);
  for (Outcome& outcome : outcomes) {
    if (outcome.winner == Winner::draw) continue;
    outcome.chance *= (outcome.winner == Winner::attacker ? boost : 1) *
                      ((attacker + defender) / (boost * attacker + defender));
  }
  return outcomes;
}

}  // namespace wargauge::battle
