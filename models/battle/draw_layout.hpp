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
#include <span>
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

// Stands in for a Remainder's slices, in a quarter of the room. Each outcome's share of its run's unsettled
// draws is right to within one part in kParts.
struct RoughRemainder {
  static constexpr std::uint32_t kParts = 65'535;

  // The outcome's place among all the choices, counting through the runs.
  std::size_t settle(const Remainder& remainder, std::uint32_t draw) const;

  std::array<std::uint16_t, 4> run_starts{};  // places
  std::vector<std::uint16_t> ends;            // by place: the parts that its run has given out so far
};

// Lays out one battle after another, in working space that it keeps.
class DrawPlanner {
 public:
  // As `lay_out_draws`. Given `rough`, it fills that in and leaves the remainder without slices.
  DrawLayout lay_out(const Runs& runs, int slice_bits, RoughRemainder* rough = nullptr);

 private:
  struct Share {
    double weight = 0;
    std::int16_t outcome = kUnsettled;
    std::uint16_t place = 0;  // in its run
  };

  void weigh(std::span<const Choice> choices, double total, double slices);
  void sort_heaviest_first(double most);
  void lay_run(double start, double end, std::vector<Slice>& slices);
  void alias(std::span<const Share> shares, Slice* slices);
  void round_off(std::span<std::uint16_t> ends);

  std::vector<Share> shares_;  // of the run in hand: what each choice has still to be given
  std::vector<Share> spare_;
  std::vector<double> weights_;
  std::vector<std::uint16_t> light_, heavy_;
};

}  // namespace wargauge::battle
