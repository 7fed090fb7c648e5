#pragma once
#include "experiments/sweep/point_threads.hpp"

namespace wargauge {

class Crew : public PointThreads {
 public:
  using PointThreads::PointThreads;
  Harvest harvest(std::chrono::milliseconds patience) { return status(patience); }
};

}  // namespace wargauge
