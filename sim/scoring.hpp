#pragma once

#include "sim/history.hpp"
#include "sim/measures.hpp"
#include "sim/scores.hpp"

namespace wargauge {

// Adds a block's core and per-seat measures to `scores`; all but the battle measures, which need more
// than a History holds. docs/measures.md defines them.
void score_block(const History& history, const Thresholds& thresholds, Scores& scores);

}  // namespace wargauge
