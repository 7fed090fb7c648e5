// The mapless Hordes of the Things campaign. Armies always return at full strength; what carries over is
// morale, which sets how many army points (AP) an army can lose before it breaks.
//
// Each season:
// 1. Deal. Half the players, at random, attack. In turn each picks a defender not yet taken.
// 2. Fight, each army with its break point.
// 3. Cede. A beaten defender gives the attacker a province, if it has one.
// 4. Morale. Each side loses morale for casualties, its general, its stronghold, a failed attack or having
//    nothing to cede; the winner gains some.
//
// After each year's seasons, winter restores morale for each province held. A landless player plays on. An
// odd group is joined by a ghost, a full faction that is left out of the measures. A player who is away is
// dealt in all the same, and winter comes to them too. docs/campaigns/hott.md has
// the rest.
#pragma once

#include "sim/system.hpp"

namespace wargauge::hott {

std::shared_ptr<const CampaignSystem> make_system();

}  // namespace wargauge::hott
