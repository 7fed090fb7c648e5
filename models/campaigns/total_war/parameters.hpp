#pragma once

#include "models/campaigns/total_war/config.hpp"

namespace wargauge::total_war {

std::shared_ptr<const Schema> make_schema();
Config read_config(const Rules& rules);

}  // namespace wargauge::total_war
