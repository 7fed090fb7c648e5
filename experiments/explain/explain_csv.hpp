#pragma once

#include "experiments/explain/bad_night.hpp"
#include "experiments/explain/causes.hpp"

namespace wargauge {

// docs/explain.md describes the columns.
std::string explain_csv(const Shape& shape, const BadNight& night, const Blame& blame, CsvStyle style);

}  // namespace wargauge
