#pragma once

#include "experiments/explain/causes.hpp"

namespace wargauge {

inline Quantity usual_quantity(const ExplainSetup& setup) {
  const int usual = setup.control ? core::repeat_loss_rate : core::leader_holds_rate;
  const int index = setup.shape.headline ? setup.shape.headline->measure : usual;
  return {setup.shape.measures[index], index};
}

}  // namespace wargauge
