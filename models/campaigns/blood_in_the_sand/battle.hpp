#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

// The chance that a d6 with this modifier beats a plain one, with ties rolled again.
double chance_to_go_first(int modifier);

// What the battle model is given for an army of that strength. A commander with nothing else counts as 1
// point.
unequal::Force force_of(int strength, double skill);

// The points that a side earns, besides its roll.
int bounties(const War& war, const Combatant& side, const Combatant& other);

// Both shop, muster, fight, are paid and take their wear. Nobody moves. Returns the mover's result.
Result fight(War& war, Army& mover, Army& enemy, int territory, bool is_interception);

}  // namespace wargauge::sand
