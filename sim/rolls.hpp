// What a campaign played one at a time makes of its draws. Each result rises with its draw and takes a fixed
// number of them, so variants keep sharing their luck.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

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

// By inversion of one draw (0 < fraction < 1). Trials and mean may be up to 1,000,000.
int binomial_at(double fraction, int trials, double chance);
int poisson_at(double fraction, double mean);

// One group of like dice, with no sign or multiplier.
struct DiceTerm {
  static constexpr int kMostRolled = 1000;  // for `count`; `sides` may be up to 1,000,000

  int count = 1;
  int sides = 6;
  int keep = 0;           // so many of the highest; if negative, of the lowest; 0 for all
  int least = 1;          // d6min3
  bool explodes = false;  // a die that shows its top face is rolled again, and added
  int digits = 1;         // D66 has 2: each die is so many, read as tens and units

  // Just the sum of `count` dice of `sides`.
  bool is_plain() const { return keep == 0 && least <= 1 && !explodes && digits == 1; }

  int roll(DiceStream& stream) const;
  int lowest() const;
  int highest() const;
};

// `count` plain dice, a bonus, and any terms of other kinds.
struct Dice {
  static constexpr int kMost = 100;  // dice in one term
  static constexpr int kMostSides = 1000;
  static constexpr int kMostTerms = 8;
  static constexpr int kLargestTotal = 1'000'000;

  struct Multiple {
    int times = 0;
    DiceTerm term;
  };

  int count = 1;
  int sides = 6;
  int bonus = 0;
  std::array<Multiple, kMostTerms> others{};  // up to the first that is taken 0 times

  int roll(DiceStream& stream) const;

  // A structured binding names the plain part alone.
  template <std::size_t kPart>
  int& get() {
    return std::get<kPart>(std::tie(count, sides, bonus));
  }
  template <std::size_t kPart>
  const int& get() const {
    return std::get<kPart>(std::tie(count, sides, bonus));
  }
};

// Dice as rulebooks print them: "3", "2D6 + 1", "4d6kh3", "(d6+2)x10". None if it is not, or is past a limit.
std::optional<Dice> parse_dice(std::string_view text);

// Advice for text that parse_dice refuses, as sentences without the last full stop. It may be empty.
std::string why_not_dice(std::string_view text);

struct DiceReading {
  std::size_t length = 0;  // 0 if there is no term
  DiceTerm term;
  std::string complaint;  // why one that looks like dice will not do
};

// The term that `text` begins with, such as "4d6kh3" in "4d6kh3x10+1", in any letter case. "!=" is left
// unread.
DiceReading read_dice_term(std::string_view text);

}  // namespace wargauge

template <>
struct std::tuple_size<wargauge::Dice> : std::integral_constant<std::size_t, 3> {};
template <std::size_t kPart>
struct std::tuple_element<kPart, wargauge::Dice> : std::type_identity<int> {};
