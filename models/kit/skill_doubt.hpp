// Skills that are not known for sure, as those that `fit` finds from a few games. Each campaign draws every
// player's afresh, so that a chance of winning allows for the doubt.
#pragma once

#include <array>
#include <vector>

#include "sim/system.hpp"

namespace wargauge {

constexpr const char* kSkillDoubt = "skill_doubt";  // a player's key

// Adds that key, unless the rules have one of their own by the name.
void offer_skill_doubt(Schema& schema);

class SkillDraw {
 public:
  using Errors = std::array<double, kMaxPlayers>;  // by seat: to add to the skill as it is written

  explicit SkillDraw(const Rules& rules);

  // False if every error is always 0.
  bool is_by_lot() const { return !doubts_.empty(); }

  // They have dice of their own. See kFirstTwin for campaigns that share a draw.
  Errors operator()(std::uint64_t seed, std::uint64_t campaign) const;

  void describe(Shape& shape) const;

 private:
  std::vector<double> doubts_;  // standard deviations, by seat
};

}  // namespace wargauge
