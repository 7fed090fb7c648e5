// Units fall one at a time, each side's at a rate in proportion to the enemy's surviving strength, until one
// side breaks or the turns run out.
#pragma once

#include "models/battle/unequal/config.hpp"

namespace wargauge::unequal {

std::shared_ptr<const Model> make_lanchester(const Config& config);

}  // namespace wargauge::unequal
