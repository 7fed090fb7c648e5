// Plans that keep what a side has.
#pragma once

#include "models/campaigns/warmaster/players/outlook.hpp"

namespace wargauge::warmaster {

// In Autumn, the shelter that is cheapest to get to, if that is cheaper than Winter. In Winter, the one that
// the army is in. Otherwise kNowhere.
int find_quarters(const Outlook& view);

bool should_sally(const Outlook& view);

// A settlement with the enemy at its gates, if the army can come in time and, with the garrison, dares fight.
Idea relieve(const Outlook& view);

// A threatened settlement that this army would make strong enough to fight for, or that is vital.
Idea guard(const Outlook& view);

// The odds go with the square of an army's size, so armies gather where that costs little.
Idea join(const Outlook& view);

// An army that could face any of the enemy's waits in the foremost settlement that has no such army.
Idea go_to_the_front(const Outlook& view);

// The nearest settlement, unless more than the army can face is coming there and better walls are near.
Plan go_home(const Outlook& view);

}  // namespace wargauge::warmaster
