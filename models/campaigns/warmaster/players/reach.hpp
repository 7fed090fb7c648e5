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

  // A quick test, which is false only if `toll` would give none.
  bool might_reach(int province, Cost deed = {}) const {
    return war_->map.distance(army_->province, province) + deed.mp <= most_mp_;
  }

  // The points lost in going there and then paying `deed`, with any forced marches; none if that cannot be
  // done.
  std::optional<int> toll(int province, Cost deed = {});

  // For a province within reach.
  int mp_to(int province) const { return static_cast<int>(ways_[province].price / kMp); }
  int step_towards(int province, int from) const;

 private:
  // A Cost as one number, which is quicker to add and compare.
  using Price = std::uint64_t;
  static constexpr Price kMp = Price{1} << 32U;
  static constexpr Price kOutOfReach = UINT64_MAX;

  static Price price_of(Cost cost) { return cost.mp * kMp + cost.points; }

  struct Way {
    Price price = kOutOfReach;
    int before = kNowhere;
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
