#pragma once

#include <optional>
#include <span>

#include "models/campaigns/warmaster/movement.hpp"

namespace wargauge::warmaster {

// Where one army can get to this season, by the fewest MP. No way leads on through an enemy.
class Reach {
 public:
  explicit Reach(int provinces);

  // The ways are worked out when first asked for, and hold until the next call.
  void begin(const War& war, const Army& army);

  std::span<const int> provinces();

  // The points lost in going there and then paying `deed`, with any forced marches; none if that cannot be
  // done.
  std::optional<int> toll(int province, Cost deed = {});

  // For a province within reach.
  int mp_to(int province) const { return ways_[province].cost.mp; }
  int step_towards(int province, int from) const;

 private:
  struct Way {
    Cost cost;
    int before = kNowhere;
    bool found = false;
    bool queued = false;
  };

  void explore();

  const War* war_ = nullptr;
  const Army* army_ = nullptr;
  int most_mp_ = 0;
  bool explored_ = false;
  std::vector<Way> ways_;
  std::vector<int> found_;
  std::vector<int> queue_;  // a ring
};

}  // namespace wargauge::warmaster
