// One roll against odds that grow with the ratio of strengths; each side's loss is a Beta-distributed share.
#pragma once

#include "models/battle/unequal/config.hpp"

namespace wargauge::unequal {

std::shared_ptr<const Model> make_odds(const Config& config);

}  // namespace wargauge::unequal
