#pragma once

#include <memory>

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// A player who does anything that the rules allow, at random.
std::unique_ptr<Player> make_random_player(int side);

}  // namespace wargauge::warmaster
