// Where each of a recipe's rolls gets its luck. This alone is copied from the product, so that the two play
// the very same campaign.
#pragma once

#include "tests/reference/recipe_tree.hpp"

namespace wargauge::reference::plain {

std::uint32_t purpose_named(const std::string& name);

// Numbers the rolls under each key, giving every mention of a named formula or a table its own.
void address_rolls(Recipe& recipe);

struct RecipeDice {
  static constexpr int kStepsInTurn = 512;

  std::uint32_t word(std::uint32_t purpose, int seat, int die = 0) const;
  double fraction(std::uint32_t purpose, int seat) const { return (word(purpose, seat) + 0.5) * 0x1p-32; }

  // From 0 to `count - 1`.
  int pick(std::uint32_t purpose, int seat, std::int64_t count, int die = 0) const {
    return static_cast<int>(word(purpose, seat, die) * count >> 32U);
  }

  // A battle's fractions, under the odds model.
  double for_result(int attacker, int defender) const;
  double for_casualties(int seat) const;

  DiceStream stream(std::uint32_t purpose, int seat) const;
  std::vector<int> shuffled(std::uint32_t purpose, std::vector<int> seats) const;

  std::uint64_t seed = 0;
  std::uint64_t campaign = 0;
  int round = 0;
  int step = 0;
};

}  // namespace wargauge::reference::plain
