// Turns one 32-bit draw into one of hundreds of outcomes, nearly always in a single look-up.
//
// The draws are shared out in runs: the lowest to the attacker's wins, then to draws, then to the
// defender's wins. So a better chance never turns the same draw from a win into a loss.
//
// They are also cut into equal slices, by their top bits. A slice holds two outcomes and the point that
// splits them, as in Walker's alias method. Outcomes too rare to get a place are marked unsettled, and their
// draws go to the Remainder.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace wargauge::battle {

struct Choice {
  std::int16_t outcome = 0;
  double weight = 0;
};

// In the order attacker, draw, defender. Weights are positive.
using Runs = std::array<std::vector<Choice>, 3>;

constexpr std::int16_t kUnsettled = -1;

struct Slice {
  std::uint32_t split = 0;  // on a scale where the slice is 2^32 wide
  std::int16_t below = kUnsettled;
  std::int16_t above = kUnsettled;
};

struct Remainder {
  // The outcome of a draw that its slice leaves unsettled.
  int settle(std::uint32_t draw) const;

  std::array<std::uint64_t, 3> run_ends{};  // each run's first draw too many
  std::array<std::vector<Slice>, 3> slices;
};

struct DrawLayout {
  std::vector<Slice> slices;
  Remainder remainder;
};

// Makes 2^`slice_bits` slices. With fewer, more are unsettled, but the chances are the same.
DrawLayout lay_out_draws(const Runs& runs, int slice_bits);

}  // namespace wargauge::battle
