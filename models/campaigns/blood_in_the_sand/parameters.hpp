#pragma once

#include "models/campaigns/blood_in_the_sand/config.hpp"

namespace wargauge::sand {

std::shared_ptr<const Schema> make_schema();
Config read_config(const Rules& rules);

}  // namespace wargauge::sand
