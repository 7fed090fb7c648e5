#pragma once
#include "analysis/comparison.hpp"
#include "report/verdict.hpp"

namespace wargauge {

using Contender = ComparedVariant;

inline Contender make_contender(std::string name, const Batch& batch, const Batch* control = nullptr) {
  return summarise_variant(std::move(name),
                           {batch.shape(), batch.tally(), control != nullptr ? &control->tally() : nullptr});
}

}  // namespace wargauge
