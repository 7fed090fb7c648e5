#include "models/kit/pairings.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "models/kit/matching.hpp"

namespace wargauge {
namespace {

// Finds one Swiss round. It counts players by their places in the standings.
class SwissSearch {
 public:
  SwissSearch(std::span<const int> order, const std::array<SeatSet, kMaxPlayers>& met)
      : order_(order), met_(met) {}

  Pairs pair() {
    const int count = static_cast<int>(order_.size());
    if (count == 0) return {};
    const Places all = ~Places{0} >> static_cast<unsigned>(kMaxPlayers - count);
    steps_left_ = kStepsEach * count;
    int rematches = 0;
    while (steps_left_ > 0 && !by_trial(all, rematches)) ++rematches;
    if (steps_left_ <= 0) by_matching(all);

    Pairs pairs;
    for (Places free = all; free != 0;) {
      const int top = std::countr_zero(free);
      pairs.push_back({order_[top], order_[opponents_[top]]});
      free &= ~(seat_bit(top) | seat_bit(opponents_[top]));
    }
    return pairs;
  }

 private:
  using Places = Matching::Set;

  // Trial and error is the quicker nearly always, but can take for ever.
  static constexpr int kStepsEach = 16;

  int rematch(int one, int other) const { return (met_[order_[one]] & seat_bit(order_[other])) != 0 ? 1 : 0; }

  bool by_trial(Places free, int rematches) {
    if (free == 0) return true;
    if (--steps_left_ <= 0) return false;
    const int top = std::countr_zero(free);
    free &= free - 1;
    for (Places rest = free; rest != 0; rest &= rest - 1) {
      const int other = std::countr_zero(rest);
      const int spare = rematches - rematch(top, other);
      opponents_[top] = static_cast<std::int16_t>(other);
      if (spare >= 0 && by_trial(free & ~seat_bit(other), spare)) return true;
    }
    return false;
  }

  // The most new meetings that the rest allow are known at each step, so no step is ever taken back.
  void by_matching(Places free) {
    Matching::Graph unmet{};
    for (int one = 0; one < std::ssize(order_); ++one)
      for (int other = 0; other < std::ssize(order_); ++other)
        if (one != other && rematch(one, other) == 0) unmet[one] |= seat_bit(other);
    Matching best(unmet, free);
    best.grow_to(std::popcount(free) / 2);
    while (free != 0) {
      const int top = std::countr_zero(free);
      free &= free - 1;
      for (Places rest = free;; rest &= rest - 1) {
        const int other = std::countr_zero(rest);
        Matching remainder = best;
        remainder.remove(top);
        remainder.remove(other);
        if (!remainder.grow_to(best.size() - 1 + rematch(top, other))) continue;
        best = remainder;
        opponents_[top] = static_cast<std::int16_t>(other);
        free &= ~seat_bit(other);
        break;
      }
    }
  }

  std::span<const int> order_;
  const std::array<SeatSet, kMaxPlayers>& met_;
  Matching::Links opponents_{};  // of the higher of each pair
  int steps_left_ = 0;
};

}  // namespace

// The circle method: those who are equally far on either side of one seat meet, and that seat moves on each
// round.
Pairs pair_round_robin(int players, int round) {
  const int circle = round_robin_length(players);
  const int pivot = round % circle;
  const int lap = round / circle;
  Pairs pairs;
  const auto meet = [&](int one, int other, int turn) {
    pairs.push_back((turn + lap) % 2 == 0 ? Pair{one, other} : Pair{other, one});
  };
  if (circle < players) meet(pivot, circle, pivot);
  for (int away = 1; away <= circle / 2; ++away)
    meet((pivot + away) % circle, (pivot + circle - away) % circle, away);
  return pairs;
}

std::span<const int> League::give_bye(std::span<const int> order, SeatOrder& spare) {
  if (order.size() % 2 == 0) return order;
  const int bye = *std::min_element(order.rbegin(), order.rend(),
                                    [&](int one, int other) { return byes_[one] < byes_[other]; });
  ++byes_[bye];
  for (const int seat : order)
    if (seat != bye) spare.push_back(seat);
  return {spare.data(), spare.size()};
}

void League::forget_if_all_have_met(std::span<const int> order) {
  SeatSet playing = 0;
  SeatSet met_by_all = ~SeatSet{0};
  for (const int seat : order) {
    playing |= seat_bit(seat);
    met_by_all &= met_[seat] | seat_bit(seat);
  }
  if ((playing & ~met_by_all) != 0) return;
  for (const int seat : order) met_[seat] &= ~playing;
}

void League::remember(const Pair& pair) {
  met_[pair.attacker] |= seat_bit(pair.defender);
  met_[pair.defender] |= seat_bit(pair.attacker);
}

void League::remember(const Pairs& pairs, std::span<const int> byes) {
  for (const Pair& pair : pairs) remember(pair);
  for (const int seat : byes) ++byes_[seat];
}

Pairs League::pair_ladder(std::span<const int> order) {
  SeatOrder spare;
  Pairs pairs = pair_in_order(give_bye(order, spare));
  for (Pair& pair : pairs) {
    std::swap(pair.attacker, pair.defender);
    remember(pair);
  }
  return pairs;
}

Pairs League::pair_swiss(std::span<const int> order, SeatSet defenders) {
  forget_if_all_have_met(order);
  SeatOrder spare;
  Pairs pairs = SwissSearch(give_bye(order, spare), met_).pair();
  for (Pair& pair : pairs) {
    remember(pair);
    // By index, since a branch on a coin is guessed wrong half the time.
    const std::array sides{pair.attacker, pair.defender};
    const SeatSet defends = defenders >> static_cast<unsigned>(pair.attacker) & 1U;
    pair = {sides[defends], sides[1 - defends]};
  }
  return pairs;
}

Bracket::Bracket(std::span<const int> seeds)
    : seeds_(seeds.begin(), seeds.end()), places_(static_cast<int>(std::bit_ceil(seeds.size()))) {}

int Bracket::length(int entrants) { return std::countr_zero(std::bit_ceil(static_cast<unsigned>(entrants))); }

// The first place plays the last, and so on inwards; and each winner takes the better of the two places.
Pairs Bracket::next_round(SeatSet still_in) {
  constexpr int kNobody = -1;
  SeatOrder holders(places_, kNobody);  // the seed in each place
  for (int seed = 0; seed < std::ssize(seeds_) && places_ > 1; ++seed) {
    if ((still_in & seat_bit(seeds_[seed])) == 0) continue;
    int place = seed;
    while (place >= places_) place = static_cast<int>(std::bit_ceil(place + 1U)) - 1 - place;
    holders[place] = seed;
  }
  Pairs pairs;
  for (int place = 0; place < places_ / 2; ++place) {
    const auto [better, worse] = std::minmax(holders[place], holders[places_ - 1 - place]);
    if (better != kNobody) pairs.push_back({seeds_[better], seeds_[worse]});
  }
  places_ /= 2;
  return pairs;
}

}  // namespace wargauge
