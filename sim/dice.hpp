// Dice with addresses. Every draw is a function of (seed, campaign, round, purpose, slot), so a result
// does not depend on threads or vector width, any campaign can be played alone, and variants share their
// luck even when one of them rolls more dice.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "sim/block.hpp"

namespace wargauge {

struct DiceAddress {
  std::uint64_t seed = 0;
  std::uint64_t campaign = 0;  // below 2^48
  int round = 0;               // below 2^16
  std::uint32_t purpose = 0;   // the system's own numbering
};

// The purpose of dice that a designer names, by FNV-1a. The top bit keeps it apart from those that are
// numbered.
constexpr std::uint32_t purpose_of(std::string_view name) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x01000193;
  return hash | 1U << 31U;
}

// The generator gives four slots at once: quad q is slots 4q to 4q + 3.
using QuadRows = std::array<WordRow, 4>;

// Four quads in a row, from `first_quad`, by slot and then by quad. Side by side, they cost no more than one.
using Handful = std::array<std::array<std::uint32_t, 4>, 4>;
void roll_handful(const DiceAddress& address, std::uint32_t first_quad, Handful& handful);

// One quad for a whole block of campaigns, from `address.campaign`, a multiple of kBlock.
void roll_block(const DiceAddress& address, std::uint32_t quad, QuadRows& rows);

// A draw for each row, where their number need not be a multiple of four. Row r is quad `first_quad + r` of
// the block's first quarter of campaigns, whose four slots are dealt to the four quarters.
void roll_rows(const DiceAddress& address, std::uint32_t first_quad, std::span<WordRow> rows);

// The slots of one address in order, as a standard generator. Use it with Boost.Random's distributions,
// whose results do not vary by standard library.
class DiceStream {
 public:
  using result_type = std::uint32_t;

  explicit DiceStream(const DiceAddress& address) : address_(address) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

  result_type operator()() {
    const std::uint32_t slot = slot_++;
    if (slot % 16 == 0) roll_handful(address_, slot / 4, handful_);
    return handful_[slot % 4][slot / 4 % 4];
  }

 private:
  DiceAddress address_;
  std::uint32_t slot_ = 0;
  Handful handful_{};
};

}  // namespace wargauge
