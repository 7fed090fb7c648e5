// What a campaign played one at a time makes of its draws. Each result rises with its draw and takes a fixed
// number of them, so variants keep sharing their luck.
#pragma once

#include <optional>
#include <string_view>

#include "sim/dice.hpp"

namespace wargauge {

// Between 0 and 1, and never either.
inline double roll_fraction(DiceStream& stream) { return (stream() + 0.5) * 0x1p-32; }

// From 0 to `count - 1`.
inline int pick(DiceStream& stream, int count) {
  return static_cast<int>(std::uint64_t{stream()} * static_cast<std::uint64_t>(count) >> 32U);
}

inline bool happens(DiceStream& stream, double chance) { return roll_fraction(stream) < chance; }

template <class Items>
void shuffle(Items& items, DiceStream& stream) {
  for (int last = 1; last < std::ssize(items); ++last) std::swap(items[last], items[pick(stream, last + 1)]);
}

// One campaign's dice.
struct Luck {
  std::uint64_t seed = 0;
  std::uint64_t campaign = 0;

  // `Purpose` is a system's own enum, and `index` tells apart the many uses of one purpose in a round.
  template <class Purpose>
  DiceStream dice(int round, Purpose purpose, int index) const {
    return DiceStream({seed, campaign, round,
                       static_cast<std::uint32_t>(purpose) | static_cast<std::uint32_t>(index) << 8U});
  }
};

struct Dice {
  static constexpr int kMost = 100;  // of each of the three

  int count = 1;
  int sides = 6;
  int bonus = 0;

  int roll(DiceStream& stream) const;
};

// "d6", "2D6 + 1". None if it is not dice, or is past Dice::kMost.
std::optional<Dice> parse_dice(std::string_view text);

}  // namespace wargauge
