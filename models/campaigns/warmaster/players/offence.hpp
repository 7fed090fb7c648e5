// Plans that take from the enemy, or from nobody.
#pragma once

#include "models/campaigns/warmaster/players/outlook.hpp"

namespace wargauge::warmaster {

// Stays before the enemy's settlement: while there is hope, or only if it is about to fall.
Idea keep_siege(const Outlook& view);
Idea finish_siege(const Outlook& view);

// An enemy in the open, this season.
Idea attack(const Outlook& view);

// A settlement that can be besieged this very season.
Idea pounce(const Outlook& view);

// A province near by that will repay its cost.
Idea claim_land(const Outlook& view);

// The nearest settlement whose defenders the army dares face on arrival.
Idea advance(const Outlook& view);

// A raider throws itself at a large army that has yet to move, or besieges an empty settlement.
Idea pin(const Outlook& view);
Idea raid(const Outlook& view);

}  // namespace wargauge::warmaster
