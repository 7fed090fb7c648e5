// Who meets whom in a round. Recipes and scripts both pair by these. Nothing here allocates, or rolls: an
// order that is to be by lot comes already shuffled. Seats count from 0.
#pragma once

#include <array>
#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <span>

#include "sim/block.hpp"

namespace wargauge {

using SeatOrder = boost::container::static_vector<int, kMaxPlayers>;
using SeatSet = std::uint64_t;  // a bit for each seat

constexpr SeatSet seat_bit(int seat) { return SeatSet{1} << static_cast<unsigned>(seat); }

struct Pair {
  int attacker = 0;
  int defender = 0;
};

// Anyone who was to play and is in none of them has a bye.
using Pairs = boost::container::static_vector<Pair, kMaxPlayers / 2>;

// The first attacks the second, the third the fourth, and so on.
inline Pairs pair_in_order(std::span<const int> order) {
  Pairs pairs;
  for (std::size_t place = 1; place < order.size(); place += 2)
    pairs.push_back({order[place - 1], order[place]});
  return pairs;
}

// The rounds in which everyone meets everyone once.
constexpr int round_robin_length(int players) { return players - 1 + players % 2; }

// The fixtures of a round, from 0, which are the same in every campaign. Attacks are shared as evenly as can
// be, and roles are swapped each time that the list comes round again.
Pairs pair_round_robin(int players, int round);

// Pairs neighbours in the standings, and remembers one campaign's meetings and byes. `order` has those who
// are to play, best first. Of an odd number, the lowest who has had fewest byes has this one.
class League {
 public:
  // The lower attacks.
  Pairs pair_ladder(std::span<const int> order);

  // From the top down, each meets the nearest below that leaves the round with as few rematches as can be.
  // Once all of `order` have met one another, their meetings are forgotten. The higher attacks, unless that
  // player's seat is in `defenders`, which should be drawn by lot.
  Pairs pair_swiss(std::span<const int> order, SeatSet defenders);

  // For a round that was paired in some other way.
  void remember(const Pairs& pairs, std::span<const int> byes);

 private:
  // The rest of `order`, which may be kept in `spare`.
  std::span<const int> give_bye(std::span<const int> order, SeatOrder& spare);
  void forget_if_all_have_met(std::span<const int> order);
  void remember(const Pair& pair);

  std::array<SeatSet, kMaxPlayers> met_{};
  std::array<std::int16_t, kMaxPlayers> byes_{};
};

// A knock-out in which the first seed would meet the second in the final. Any byes go to the top seeds, in
// the first round.
class Bracket {
 public:
  Bracket() = default;
  explicit Bracket(std::span<const int> seeds);

  // The rounds that so many entrants need.
  static int length(int entrants);

  // The next round's games, among the entrants who are `still_in`: one whose opponent is not has a walkover.
  // The better seed attacks. Each game's loser must be left out of `still_in` from then on.
  Pairs next_round(SeatSet still_in);

 private:
  SeatOrder seeds_;
  int places_ = 0;  // in the bracket at this stage: a power of two
};

}  // namespace wargauge
