// What `explain` found, in plain words.
#pragma once

#include "analysis/answer.hpp"
#include "experiments/explain/bad_night.hpp"
#include "experiments/explain/causes.hpp"

namespace wargauge {

Answer find_price(const Shape& shape, const BadNight& night);
Answer find_cause(const Ranking& ranking);

}  // namespace wargauge
