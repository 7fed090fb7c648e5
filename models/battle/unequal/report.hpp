#pragma once

#include "models/battle/unequal/model.hpp"
#include "sim/system.hpp"

namespace wargauge::unequal {

struct Example {
  std::string kind;  // "field"
  Clash clash;
};

// Fights each example many times. With `as_equals`, as the control does.
BattleReport report_examples(const Model& model, const std::vector<Example>& examples, bool as_equals,
                             std::uint64_t seed);

}  // namespace wargauge::unequal
