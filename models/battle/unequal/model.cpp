#include "models/battle/unequal/model.hpp"

#include <algorithm>

namespace wargauge::unequal {

Outcome with_harm_limited(Outcome outcome, const Clash& clash) {
  outcome.attacker_loss *= std::min(1.0, clash.defender.strength() / clash.attacker.points);
  outcome.defender_loss *= std::min(1.0, clash.attacker.strength() / clash.defender.points);
  return outcome;
}

Outcome Model::fight_as_equals(const Clash& clash, DiceStream& dice) const {
  Clash even = clash;
  even.attacker.multiplier = even.defender.multiplier = 1;
  even.attacker.points = even.defender.points = (clash.attacker.points + clash.defender.points) / 2;
  return with_harm_limited(fight(even, dice), clash);
}

}  // namespace wargauge::unequal
