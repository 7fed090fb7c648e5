#pragma once

#include <memory>

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// A player who makes plans by the side's strategy, which is not `random`, and carries them out.
std::unique_ptr<Player> make_commander(const World& world, int side);

}  // namespace wargauge::warmaster
