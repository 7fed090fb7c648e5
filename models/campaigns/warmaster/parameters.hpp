#pragma once

#include "models/campaigns/warmaster/config.hpp"

namespace wargauge::warmaster {

std::shared_ptr<const Schema> make_schema();
Config read_config(const Rules& rules);

}  // namespace wargauge::warmaster
