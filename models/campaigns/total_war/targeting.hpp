// How members choose their attacks.
#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// A legal attack on one of those factions, if there is any.
std::optional<Attack> choose_attack(const League& league, const Member& member, Factions defenders,
                                    bool is_challenge, DiceStream& dice);

}  // namespace wargauge::total_war
