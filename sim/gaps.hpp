#pragma once

#include <span>

#include "sim/history.hpp"

namespace wargauge {

// For a History that is not exact: each player's holdings as `round` begins, less the most of any rival who
// is not out. All are 0 in the first round. Those who are idle in it get `if_idle`. Returns the widest of the
// rest, either way.
int find_gaps(const History& history, int round, int if_idle, std::span<Row> gaps);

}  // namespace wargauge
