#include "models/campaigns/recipe/seating.hpp"

#define HWY_TARGET_INCLUDE "models/campaigns/recipe/seating.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

using SeatRows = std::array<Row, kMaxPlayers>;

void narrow(const columns::Machine& machine, columns::Column column, SeatRows& rows) {
  for (int seat = 0; seat < machine.layout.players; ++seat) {
    const RowOf<double>& reals = machine.row(column, seat);
    for (int lane = 0; lane < kBlock; lane += kRealLanes) store_reals(rows[seat], lane, load(reals, lane));
  }
}

// Two draws that are equal go by seat.
void place_players(const columns::Machine& machine, const recipe::State& state, bool by_rank,
                   std::span<Row> places) {
  const int players = machine.layout.players;
  SeatRows is_active, given_ranks;
  narrow(machine, state.active, is_active);
  if (by_rank) narrow(machine, state.rank, given_ranks);
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    std::array<LongSum, kMaxPlayers> lots;
    std::array<Lanes, kMaxPlayers> levels, ahead;
    for (int seat = 0; seat < players; ++seat) {
      const WordRow& words = machine.word(seat);
      lots[seat] = halves_of(lane, [&words](int from) HWY_ATTR { return load(words, from); });
      lots[seat].high = lots[seat].high ^ all(INT16_MIN);  // it is compared with a sign
      levels[seat] = where(load(is_active[seat], lane) > all(0),
                           by_rank ? load(given_ranks[seat], lane) : all(0), all(INT16_MAX));
      ahead[seat] = all(0);
      for (int earlier = 0; earlier < seat; ++earlier) {
        const Flags overtakes = (levels[seat] < levels[earlier]) |
                                ((levels[seat] == levels[earlier]) & (lots[seat] < lots[earlier]));
        count(ahead[earlier], overtakes);
        count(ahead[seat], hn::Not(overtakes));
      }
    }
    for (int seat = 0; seat < players; ++seat) store(places[seat], lane, ahead[seat]);
  }
}

void pair_neighbours(columns::Machine& machine, const recipe::State& state, std::span<const Row> places) {
  const int players = machine.layout.players;
  SeatRows plays;
  narrow(machine, state.active, plays);
  for (int seat = 0; seat < players; ++seat) {
    Row fights, attacks;
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes opposite = load(places[seat], lane) ^ all(1);
      Lanes enemy = all(0), found = all(0), number = all(0);
      for (int other = 0; other < players; ++other, number += all(1)) {
        const Flags is_opposite = load(places[other], lane) == opposite;
        enemy |= only(is_opposite, number);
        found |= only(is_opposite, load(plays[other], lane));
      }
      found &= load(plays[seat], lane);
      store(machine.seats[recipe::kEnemy][seat], lane, where(found > all(0), enemy, all(seat)));
      store(fights, lane, found);
      store(attacks, lane, found & opposite);
    }
    RowOf<double>&attacker = machine.row(state.attacker, seat), &fighting = machine.row(state.fighting, seat),
    &bye = machine.row(state.bye, seat);
    const RowOf<double>& playing = machine.row(state.active, seat);
    for (int lane = 0; lane < kBlock; lane += kRealLanes) {
      store(attacker, lane, load_reals(attacks, lane));
      store(fighting, lane, load_reals(fights, lane));
      store(bye, lane, load(playing, lane) - load(fighting, lane));
    }
  }
}

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(place_players);
HWY_EXPORT(pair_neighbours);

void recipe::find_places(const columns::Machine& machine, const recipe::State& state, bool by_rank,
                         std::span<Row> places) {
  HWY_DYNAMIC_DISPATCH(place_players)(machine, state, by_rank, places);
}

void recipe::pair_by_place(columns::Machine& machine, const recipe::State& state,
                           std::span<const Row> places) {
  HWY_DYNAMIC_DISPATCH(pair_neighbours)(machine, state, places);
}

}  // namespace wargauge
#endif
