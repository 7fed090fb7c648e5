#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace wargauge {

// Several considerations, the weightiest first, as one rank. Each is a flag, or a number within ±2,000.
template <class... Considerations>
constexpr std::int64_t ranked(Considerations... considerations) {
  static_assert(sizeof...(considerations) <= 4);
  std::int64_t rank = 0;
  ((rank = rank * (1 << 12) + static_cast<int>(considerations)), ...);
  return rank;
}

// A player's choice: the option that ranks highest, with ties settled fairly by a single draw. Choices are
// hard for a processor to guess, so it makes them without branching.
class Favourite {
 public:
  explicit Favourite(std::uint32_t draw) : draw_(draw) {}

  // Each option has its own number, of 0 or more. The rank is any int, or comes from `ranked`.
  void offer(int option, std::int64_t rank = 0) {
    const std::int64_t key = rank * (1 << 16) + lot_of(option);
    option_ = key > key_ ? option : option_;
    key_ = key > key_ ? key : key_;
  }

  // None if nothing was offered.
  std::optional<int> chosen() const { return option_ >= 0 ? std::optional(option_) : std::nullopt; }

 private:
  // Scrambles the draw with the option's number, so the order of the offers has no say.
  std::uint16_t lot_of(int option) const {
    constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
    std::uint64_t mixed = (std::uint64_t{draw_} << 32U | static_cast<std::uint32_t>(option)) * kOdd;
    for (int pass = 0; pass < 2; ++pass) mixed = (mixed ^ mixed >> 29U) * kOdd;
    return static_cast<std::uint16_t>(mixed >> 48U);
  }

  std::uint32_t draw_;
  int option_ = -1;
  std::int64_t key_ = std::numeric_limits<std::int64_t>::min();
};

}  // namespace wargauge
