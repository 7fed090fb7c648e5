// Battles between armies of any size. docs/campaigns/battles.md describes the models.
#pragma once

#include <string>

#include "sim/dice.hpp"
#include "sim/history.hpp"

namespace wargauge::unequal {

struct Force {
  double points = 0;      // above 0
  double multiplier = 1;  // for walls, terrain and the like
  double skill = 0;

  double strength() const { return points * multiplier; }
};

struct Clash {
  Force attacker;
  Force defender;
};

struct Outcome {
  Result attacker = Result::even;  // won, lost or even
  double attacker_loss = 0;        // a share of its points, from 0 to 1
  double defender_loss = 0;
};

// Scales each loss down by as much as the enemy's strength falls short of that army's points, so that a tiny
// army cannot do much harm to a huge one.
Outcome with_harm_limited(Outcome outcome, const Clash& clash);

class Model {
 public:
  virtual ~Model() = default;

  // Low dice favour the attacker. It does not allocate.
  virtual Outcome fight(const Clash& clash, DiceStream& dice) const = 0;

  // For the control: the odds are those of equal strengths. Skill and casualties still apply.
  Outcome fight_as_equals(const Clash& clash, DiceStream& dice) const;

  // The one or the other, as the rules' `carry_over` says.
  Outcome fight_with(bool carry_over, const Clash& clash, DiceStream& dice) const {
    return carry_over ? fight(clash, dice) : fight_as_equals(clash, dice);
  }

  virtual std::string assumptions() const = 0;

  // As `fight`, on the same dice, but a battle that is not drawn may be left without its losses.
  virtual Outcome fight_for_result(const Clash& clash, DiceStream& dice) const { return fight(clash, dice); }
};

}  // namespace wargauge::unequal
