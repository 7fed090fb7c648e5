#pragma once
#include "experiments/sweep/messages.hpp"

namespace wargauge {

using Harvest = WorkStatus;
using Orders = Assignment;

inline Harvest unpack_harvest(std::string_view bytes) { return unpack_status(bytes); }
inline Orders unpack_orders(std::string_view bytes) { return unpack_assignment(bytes); }

}  // namespace wargauge
