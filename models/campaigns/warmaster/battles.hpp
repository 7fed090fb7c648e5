#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// The terms on which the battle model is asked. `wall` is none in the field.
unequal::Clash clash_of(const Config& rules, unequal::Force attacker, unequal::Force defender,
                        std::optional<int> wall);

// In the order that contact was made. Each mover meets the enemies who were there before it singly, strongest
// first, for as long as it wins.
void fight_battles(War& war);

}  // namespace wargauge::warmaster
