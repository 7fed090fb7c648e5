#include "models/kit/pairings.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "sim/rolls.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

using Fixture = std::pair<int, int>;
using Fixtures = std::vector<Fixture>;

Fixtures as_fixtures(const Pairs& pairs) {
  Fixtures fixtures;
  for (const Pair& pair : pairs) fixtures.emplace_back(pair.attacker, pair.defender);
  return fixtures;
}

std::vector<int> seats_up_to(int count) {
  std::vector<int> seats(count);
  std::iota(seats.begin(), seats.end(), 0);
  return seats;
}

SeatSet seats_in(const Pairs& pairs) {
  SeatSet seats = 0;
  for (const Pair& pair : pairs) seats |= seat_bit(pair.attacker) | seat_bit(pair.defender);
  return seats;
}

// The Swiss rules, by trying every pairing.
class PlainSwiss {
 public:
  Fixtures pair(std::vector<int> order) {
    forget_if_complete(order);
    if (order.size() % 2 == 1) {
      auto bye = order.begin();
      for (auto seat = order.begin(); seat != order.end(); ++seat)
        if (byes_[*seat] <= byes_[*bye]) bye = seat;
      ++byes_[*bye];
      order.erase(bye);
    }
    const Fixtures best = best_of(order).second;
    for (const auto& [one, other] : best) met_.insert({{one, other}, {other, one}});
    return best;
  }

 private:
  void forget_if_complete(const std::vector<int>& order) {
    std::set<Fixture> rest = met_;
    for (const int one : order)
      for (const int other : order)
        if (one != other && rest.erase({one, other}) == 0) return;
    met_ = rest;
  }

  std::pair<std::size_t, Fixtures> best_of(const std::vector<int>& order) const {
    std::pair<std::size_t, Fixtures> best{order.size(), {}};
    for (int place = 1; place < std::ssize(order) && best.first > 0; ++place) {
      std::vector<int> rest(order.begin() + 1, order.end());
      rest.erase(rest.begin() + place - 1);
      auto [rematches, fixtures] = best_of(rest);
      rematches += met_.count({order[0], order[place]});
      fixtures.emplace(fixtures.begin(), order[0], order[place]);
      if (rematches < best.first) best = {rematches, fixtures};
    }
    return best;
  }

  std::set<Fixture> met_;
  std::array<int, kMaxPlayers> byes_{};
};

// One in which the only players who have yet to meet are those of the same group.
League league_of_groups(const std::vector<int>& groups) {
  League league;
  for (int one = 0; one < std::ssize(groups); ++one)
    for (int other = 0; other < one; ++other)
      if (groups[one] != groups[other]) league.pair_ladder(std::array{one, other});
  return league;
}

// In such a league, a group of odd size has one member to spare for a rematch, and no other group has any.
Fixtures best_among_groups(const std::vector<int>& groups) {
  Fixtures fixtures;
  std::vector<int> free = seats_up_to(static_cast<int>(groups.size()));
  const auto odd = [&](int seat) {
    return std::ranges::count_if(free, [&](int one) { return groups[one] == groups[seat]; }) % 2 == 1;
  };
  while (!free.empty()) {
    const int top = free[0];
    const int opponent = *std::find_if(free.begin() + 1, free.end(), [&](int seat) {
      return groups[seat] == groups[top] || (odd(top) && odd(seat));
    });
    fixtures.emplace_back(top, opponent);
    std::erase(free, top);
    std::erase(free, opponent);
  }
  return fixtures;
}

}  // namespace

TEST_CASE("in a round robin everyone meets once, shares the attacks, and then swaps roles") {
  const int players = GENERATE(2, 3, 4, 5, 8, 11, 63, 64);
  const int length = round_robin_length(players);
  std::set<Fixture> met;
  std::vector<int> balance(players);
  for (int round = 0; round < length; ++round) {
    const Pairs pairs = pair_round_robin(players, round);
    REQUIRE(std::popcount(seats_in(pairs)) == players / 2 * 2);
    Fixtures swapped;
    for (const auto& [attacker, defender] : pairs) {
      met.insert(std::minmax(attacker, defender));
      ++balance.at(attacker);
      --balance.at(defender);
      swapped.emplace_back(defender, attacker);
    }
    REQUIRE(as_fixtures(pair_round_robin(players, round + length)) == swapped);
    REQUIRE(as_fixtures(pair_round_robin(players, round + 2 * length)) == as_fixtures(pairs));
  }
  CHECK(std::ssize(met) == players * (players - 1) / 2);
  CHECK(std::ranges::all_of(balance, [&](int excess) { return std::abs(excess) == (players - 1) % 2; }));
}

TEST_CASE("on a ladder the lower attacks, and the bye moves up from the bottom") {
  League league;
  const std::array order{4, 2, 0, 1, 3};
  CHECK(as_fixtures(league.pair_ladder(order)) == Fixtures{{2, 4}, {1, 0}});
  CHECK(as_fixtures(league.pair_ladder(order)) == Fixtures{{2, 4}, {3, 0}});
  CHECK(as_fixtures(league.pair_ladder(order)) == Fixtures{{2, 4}, {3, 1}});
  CHECK(as_fixtures(league.pair_ladder(order)) == Fixtures{{0, 4}, {3, 1}});
  CHECK(as_fixtures(league.pair_ladder(order)) == Fixtures{{0, 2}, {3, 1}});
  CHECK(as_fixtures(league.pair_ladder(order)) == Fixtures{{2, 4}, {1, 0}});
}

TEST_CASE("a Swiss round is the best of all pairings, as players come and go") {
  const int players = GENERATE(range(1, 11));
  DiceStream dice({static_cast<std::uint64_t>(players)});
  for (int campaign = 0; campaign < 12; ++campaign) {
    League league;
    PlainSwiss plain;
    for (int round = 0; round < 2 * players; ++round) {
      std::vector<int> order = seats_up_to(players);
      shuffle(order, dice);
      if (campaign % 2 == 1) order.resize(std::max(0, players - pick(dice, 3)));
      REQUIRE(as_fixtures(league.pair_swiss(order, 0)) == plain.pair(order));
    }
  }
}

TEST_CASE("a Swiss round is exact where trial and error would take for ever") {
  const int players = GENERATE(16, 40, 64);
  DiceStream dice({static_cast<std::uint64_t>(players)});
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<int> groups(players);
    for (int& group : groups) group = pick(dice, 2 + trial);
    REQUIRE(as_fixtures(league_of_groups(groups).pair_swiss(seats_up_to(players), 0)) ==
            best_among_groups(groups));
  }
}

// Each has then yet to meet at least half of the rest, so by Dirac's theorem a round without rematches
// exists.
TEST_CASE("64 Swiss players have no rematch in 32 rounds, and pairing never allocates") {
  DiceStream dice({1});
  League league;
  std::vector<int> order = seats_up_to(kMaxPlayers);
  std::set<Fixture> met;
  for (int round = 1; round <= 70; ++round) {
    std::swap(order[pick(dice, kMaxPlayers)], order[pick(dice, kMaxPlayers)]);
    const std::size_t before = allocations();
    const Pairs pairs = league.pair_swiss(order, dice());
    const std::size_t after = allocations();
    REQUIRE(after == before);
    REQUIRE(seats_in(pairs) == ~SeatSet{0});
    for (const auto& [attacker, defender] : pairs) met.insert(std::minmax(attacker, defender));
    if (round == 32) CHECK(met.size() == 1024);
  }
}

TEST_CASE("the higher of a Swiss pair attacks, unless the lot says otherwise") {
  CHECK(as_fixtures(League().pair_swiss(std::array{3, 1, 0, 2}, seat_bit(1) | seat_bit(0))) ==
        Fixtures{{3, 1}, {2, 0}});
}

TEST_CASE("a bracket gives its byes to the top seeds, and keeps its shape after an upset") {
  Bracket bracket(std::array{11, 12, 13, 14, 15, 16});
  SeatSet still_in = ~SeatSet{0};
  CHECK(as_fixtures(bracket.next_round(still_in)) == Fixtures{{13, 16}, {14, 15}});
  still_in &= ~(seat_bit(13) | seat_bit(15));
  CHECK(as_fixtures(bracket.next_round(still_in)) == Fixtures{{11, 14}, {12, 16}});
  still_in &= ~(seat_bit(11) | seat_bit(16));
  CHECK(as_fixtures(bracket.next_round(still_in)) == Fixtures{{12, 14}});
  CHECK(bracket.next_round(still_in & ~seat_bit(12)).empty());
  CHECK(bracket.next_round(still_in & ~seat_bit(12)).empty());
}

TEST_CASE("one whose opponent has left a bracket has a walkover") {
  Bracket bracket(std::array{0, 1, 2, 3});
  CHECK(as_fixtures(bracket.next_round(0b1110)) == Fixtures{{1, 2}});
  CHECK(as_fixtures(bracket.next_round(0b1100)) == Fixtures{{2, 3}});
  CHECK(Bracket().next_round(0b1111).empty());
}

TEST_CASE("any bracket leaves one entrant, and the top two seeds meet only in its final") {
  const int entrants = GENERATE(range(2, kMaxPlayers + 1));
  Bracket bracket(seats_up_to(entrants));
  SeatSet still_in = ~SeatSet{0} >> static_cast<unsigned>(kMaxPlayers - entrants);
  Pairs pairs;
  for (int round = 0; round < Bracket::length(entrants); ++round) {
    pairs = bracket.next_round(still_in);
    REQUIRE((seats_in(pairs) & ~still_in) == 0);
    for (const Pair& pair : pairs) still_in &= ~seat_bit(pair.defender);
  }
  CHECK(as_fixtures(pairs) == Fixtures{{0, 1}});
  CHECK(still_in == 1);
}

}  // namespace wargauge::test
