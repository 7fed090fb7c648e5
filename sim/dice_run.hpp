// The first slots of one address, as a DiceStream gives them, for a system that knows beforehand how many it
// wants. They are rolled a whole vector at a time.
#pragma once

#include <vector>

#include "sim/dice.hpp"

namespace wargauge {

class DiceRun {
 public:
  explicit DiceRun(int most) : draws_(most + kMostAtOnce) {}

  // Up to `most` of them. They last until the next roll.
  std::span<const std::uint32_t> roll(const DiceAddress& address, int count);

 private:
  static constexpr int kMostAtOnce = 64;

  std::vector<std::uint32_t> draws_;
};

// As `happens` and `shuffle` in sim/rolls.hpp. A shuffle takes one draw fewer than it has items.
inline bool happens_by(std::uint32_t draw, double chance) { return (draw + 0.5) * 0x1p-32 < chance; }

inline void shuffle_by(std::span<const std::uint32_t> draws, std::span<int> items) {
  for (std::size_t last = 1; last < items.size(); ++last)
    std::swap(items[last], items[std::uint64_t{draws[last - 1]} * (last + 1) >> 32U]);
}

}  // namespace wargauge
