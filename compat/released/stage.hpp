#pragma once
#include "experiments/explain/setup.hpp"

namespace wargauge {

using Stage = ExplainSetup;

}  // namespace wargauge
