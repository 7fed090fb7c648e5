#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// A Challenge that was not played is paid for. `why` is unanswered, defender_absent or challenger_absent.
void forfeit(League& league, const Challenge& challenge, Deed why, DiceStream& dice);

}  // namespace wargauge::total_war
