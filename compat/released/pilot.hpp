#pragma once
#include "experiments/sweep/pilot.hpp"

namespace wargauge {

inline Pilot fly_pilot(const PointPlayer& player) { return run_pilot(player); }

}  // namespace wargauge
