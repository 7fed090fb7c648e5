#pragma once

#include "models/battle/unequal/config.hpp"
#include "sim/system.hpp"

namespace wargauge::unequal {

struct Example {
  std::string kind;  // "field"
  Clash clash;
};

// Fights each example many times. With `as_equals`, as the control does.
BattleReport report_examples(const Model& model, const std::vector<Example>& examples, bool as_equals,
                             std::uint64_t seed);

// For rules that say nothing of their armies: one of 20 units against ever smaller ones.
BattleReport report_shrinking_army(const Config& config, bool as_equals, std::uint64_t seed);

}  // namespace wargauge::unequal
