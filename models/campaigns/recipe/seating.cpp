#include "models/campaigns/recipe/seating.hpp"

#define HWY_TARGET_INCLUDE "models/campaigns/recipe/seating.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

using SeatRows = std::array<Row, kMaxPlayers>;

// Two draws that are equal go by seat.
template <bool kHasLevels>
HWY_INLINE void count_places(const columns::Machine& machine, const SeatRows& levels, std::span<Row> places) {
  const int players = machine.layout.players;
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    std::array<LongSum, kMaxPlayers> lots;
    std::array<Lanes, kMaxPlayers> ahead;
    for (int seat = 0; seat < players; ++seat) {
      const WordRow& words = machine.word(seat);
      LongSum lot = halves_of(lane, [&words](int from) HWY_ATTR { return load(words, from); });
      lot.high = lot.high ^ all(INT16_MIN);  // it is compared with a sign
      Lanes passed = all(0);
      for (int earlier = 0; earlier < seat; ++earlier) {
        Flags passes = lot < lots[earlier];
        if constexpr (kHasLevels) {
          const Lanes own = load(levels[seat], lane), other = load(levels[earlier], lane);
          passes = (own < other) | ((own == other) & passes);
        }
        count(ahead[earlier], passes);
        count(passed, passes);
      }
      lots[seat] = lot;
      ahead[seat] = all(seat) - passed;
    }
    for (int seat = 0; seat < players; ++seat) store(places[seat], lane, ahead[seat]);
  }
}

void place_players(const columns::Machine& machine, const columns::Column* levels, std::span<Row> places) {
  SeatRows narrow;
  if (levels == nullptr) return count_places<false>(machine, narrow, places);
  for (int seat = 0; seat < machine.layout.players; ++seat) {
    const RowOf<double>& reals = machine.row(*levels, seat);
    for (int lane = 0; lane < kBlock; lane += kRealLanes) store_reals(narrow[seat], lane, load(reals, lane));
  }
  count_places<true>(machine, narrow, places);
}

void pair_neighbours(columns::Machine& machine, const recipe::State& state, std::span<const Row> places,
                     const Row& playing, bool marks_byes) {
  const int players = machine.layout.players;
  for (int seat = 0; seat < players; ++seat) {
    Row roles;  // 1 to attack, and -1 to defend
    Row& links = machine.links[recipe::kEnemy][seat];
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Lanes place = load(places[seat], lane);
      Lanes enemy = all(0), link = all(0);
      for (int other = 0; other < players; ++other, link += all(columns::link_to(1)))
        enemy |= only(load(places[other], lane) == (place ^ all(1)), link);
      const Flags fights = (place | all(1)) < load(playing, lane);
      store(links, lane, where(fights, enemy, all(columns::link_to(seat))));
      store(roles, lane, only(fights, (place ^ all(1)) - place));
    }
    RowOf<double>&attacker = machine.row(state.attacker, seat), &fighting = machine.row(state.fighting, seat),
    &bye = machine.row(state.bye, seat);
    const RowOf<double>& present = machine.row(state.present, seat);
    for (int lane = 0; lane < kBlock; lane += kRealLanes) {
      const Reals role = load_reals(roles, lane);
      store(attacker, lane, one_where(role > real(0)));
      store(fighting, lane, hn::Abs(role));
      if (marks_byes) store(bye, lane, load(present, lane) - hn::Abs(role));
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

void recipe::find_places(const columns::Machine& machine, const Column* levels, std::span<Row> places) {
  HWY_DYNAMIC_DISPATCH(place_players)(machine, levels, places);
}

void recipe::pair_by_place(columns::Machine& machine, const State& state, std::span<const Row> places,
                           const Row& playing, bool marks_byes) {
  HWY_DYNAMIC_DISPATCH(pair_neighbours)(machine, state, places, playing, marks_byes);
}

}  // namespace wargauge
#endif
