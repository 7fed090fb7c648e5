// A Hordes of the Things battle, element by element. docs/campaigns/battles.md has the rules in full.
//
// The defender deploys first and moves first. In each bound, one side:
//
// 1. Rolls a die for PIPs, and spends them on moves, spells and bringing elements on.
// 2. Shoots. The enemy's shooters do too.
// 3. Fights wherever elements are in contact.
//
// An army is then beaten if it has more AP out of action than the enemy, and has either reached its break
// point or lost its general. The defender also loses with its stronghold. Nobody's tactics depend on the
// break points, so one battle, played on, shows how it would have ended at every lower pair.
#pragma once

#include <boost/container/static_vector.hpp>
#include <optional>

#include "models/battle/field/battle.hpp"
#include "models/battle/outcome.hpp"

namespace wargauge::field {

struct Setup {
  const Army* attacker;
  const Army* defender;
  const Battlefield* battlefield;
  Direction defender_faces = kNorth;
  bool attacker_once_owned_town = false;  // this one, whatever the house rule says of all
};

// At the end of a bound.
struct Standing {
  std::array<battle::Losses, 2> losses;  // by Side
  bool walls_fallen = false;

  bool is_beaten(Side side, int break_point) const {
    const auto out = [this](Side whose) { return losses[whose].destroyed + losses[whose].lost; };
    return out(side) > out(enemy_of(side)) &&
           (out(side) >= break_point || losses[side].general != battle::General::safe);
  }

  // If the battle ends here, with that army beaten or with neither. Holding the walls counts for more.
  battle::Outcome outcome(std::optional<Side> beaten) const;
};

Standing standing_of(const Battle& battle);

// How things stood after each bound.
using Course = boost::container::static_vector<Standing, kMostBounds>;

// Starts the next side's bound, with that roll for PIPs.
void begin_bound(Battle& battle, int pips);

// Until an army is beaten at these break points, the walls fall, or time runs out.
Course play_battle(const Rulebook& rules, const Setup& setup, battle::BreakPoints breaks, const Luck& luck,
                   Observer* observer = nullptr);

// How it would have ended at break points no higher than those that it was played to.
battle::Outcome outcome_of(const Course& course, battle::BreakPoints breaks);

}  // namespace wargauge::field
