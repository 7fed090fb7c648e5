#pragma once
#include "experiments/compare.hpp"

namespace wargauge {

using Contest = Comparer;

}  // namespace wargauge
