#include "models/campaigns/recipe/odds.hpp"

#define HWY_TARGET_INCLUDE "models/campaigns/recipe/odds.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

// One seat's battles.
class SeatBattles {
 public:
  SeatBattles(columns::Machine& machine, const recipe::State& state, const recipe::Odds& odds, int seat)
      : odds_(odds),
        attacks_(machine.row(state.attacker, seat)),
        fights_(machine.row(state.fighting, seat)),
        strength_(machine.row(odds.strength, seat)),
        tilt_(machine.row(odds.tilt, seat)),
        word_(machine.word(seat)),
        results_(machine.row(state.result, seat)),
        casualties_(machine.row(state.casualties, seat)) {
    const Row& enemies = machine.links[recipe::kEnemy][seat];
    look_across(&machine.word(0), enemies, points_);
#pragma GCC unroll 8
    for (int lane = 0; lane < kBlock; lane += kWordLanes)
      store(points_, lane, load(points_, lane) ^ load(word_, lane));
    if (odds.strength.is_wide) look_across(&machine.row(odds.strength), enemies, enemy_strength_);
    if (odds.tilt.is_wide) look_across(&machine.row(odds.tilt), enemies, enemy_tilt_);
  }

  // The usual odds, a plain square with no draws, are worth a loop of their own.
  template <bool kIsUsual>
  HWY_INLINE void decide() {
    const RowOf<double>& enemy_tilt = odds_.tilt.is_wide ? enemy_tilt_ : tilt_;
    const RowOf<double>& enemy = enemy_strength();
    const Reals decisive = real(1 - odds_.draw_rate), drawn = real(odds_.draw_rate);
    const int factors = kIsUsual ? 2 : odds_.factors;
    for (int lane = 0; lane < kBlock; lane += kRealLanes) {
      const Reals attacks = load(attacks_, lane);
      const RealFlags is_attacker = attacks > real(0);
      const Reals own = load(strength_, lane), other = load(enemy, lane);
      const Reals attacker = where(is_attacker, own, other), defender = where(is_attacker, other, own);
      Reals weight = real(1), against = kIsUsual
                                            ? load(tilt_, lane)
                                            : where(is_attacker, load(enemy_tilt, lane), load(tilt_, lane));
      for (int factor = 0; factor < factors; ++factor) {
        weight *= attacker;
        against *= defender;
      }
      const Reals point = load_fractions(points_, lane), all_weight = weight + against;
      const Reals side = attacks + attacks - load(fights_, lane);
      if constexpr (kIsUsual) {
        store(results_, lane, where(point * all_weight < weight, side, real(0) - side));
      } else {
        const Reals bar = decisive * weight;
        store(results_, lane,
              side * (one_where(point * all_weight < bar) - one_where((point - drawn) * all_weight >= bar)));
      }
    }
  }

  // As unequal::with_harm_limited.
  HWY_INLINE void suffer() {
    constexpr int kFineBits = recipe::Odds::kFineBits;
    const hn::Rebind<std::int32_t, RealTag> narrow;
    const auto bits = [&](int lane, int mask) HWY_ATTR {
      return hn::BitCast(narrow, hn::Load(hn::RebindToUnsigned<decltype(narrow)>(), &word_[lane])) &
             hn::Set(narrow, mask);
    };
    RowOf<std::int32_t> places;
    for (int lane = 0; lane < kBlock; lane += kRealLanes) {
      const auto table = hn::DemoteTo(narrow, load(results_, lane) + real(1));
      hn::Store(hn::ShiftRight<kFineBits>(hn::ShiftLeft<16>(table) | bits(lane, 0xFFFF)), narrow,
                &places[lane]);
    }
    RowOf<std::array<double, 2>> steps;
    look_up(odds_.losses.data(), places, steps);
    const RowOf<double>& enemy = enemy_strength();
    for (int lane = 0; lane < kBlock; lane += kRealLanes) {
      Reals start, rise;
      hn::LoadInterleaved2(RealTag(), steps[lane].data(), start, rise);
      const Reals along = hn::PromoteTo(RealTag(), bits(lane, (1 << kFineBits) - 1));
      const Reals harm = hn::Min(load(enemy, lane) / load(strength_, lane), real(1));
      store(casualties_, lane,
            hn::IfThenElseZero(load(fights_, lane) > real(0), (start + along * rise) * harm));
    }
  }

 private:
  HWY_INLINE const RowOf<double>& enemy_strength() const {
    return odds_.strength.is_wide ? enemy_strength_ : strength_;
  }

  RowOf<double> enemy_strength_, enemy_tilt_;
  WordRow points_;  // the draws that decide
  const recipe::Odds& odds_;
  const RowOf<double>&attacks_, &fights_, &strength_, &tilt_;
  const WordRow& word_;
  RowOf<double>&results_, &casualties_;
};

void fight_lanes(columns::Machine& machine, const recipe::State& state, const recipe::Odds& odds) {
  const bool is_usual = odds.factors == 2 && odds.draw_rate == 0 && !odds.tilt.is_wide;
  for (int seat = 0; seat < machine.layout.players; ++seat) {
    SeatBattles battles(machine, state, odds, seat);
    if (is_usual) battles.decide<true>();
    if (!is_usual && !odds.is_decided) battles.decide<false>();
    if (!odds.losses.empty()) battles.suffer();
  }
}

// A few vectors go abreast, so that each line of the cache is visited once.
void count_lanes(columns::Machine& machine, const recipe::State& state) {
  constexpr int kAbreast = 2;
  const std::span<const RowOf<double>> results = machine.rows(state.result),
                                       attackers = machine.rows(state.attacker);
  RowOf<double>*won = &machine.row(state.won), *lost = &machine.row(state.lost);
  const auto wins = machine.scores->real_sums(core::attacker_win_rate),
             draws = machine.scores->real_sums(core::draw_rate);
  for (int first = 0; first < kBlock; first += kAbreast * kRealLanes) {
    std::array<Reals, kAbreast> battles, attackers_won, anyone_won;
    for (int i = 0; i < kAbreast; ++i) battles[i] = attackers_won[i] = anyone_won[i] = real(0);
    for (std::size_t seat = 0; seat < results.size(); ++seat) {
#pragma GCC unroll 2
      for (int i = 0; i < kAbreast; ++i) {
        const int lane = first + i * kRealLanes;
        const Reals result = load(results[seat], lane), attacks = load(attackers[seat], lane);
        const Reals has_won = hn::Max(result, real(0));
        store(won[seat], lane, has_won);
        store(lost[seat], lane, has_won - result);
        battles[i] += attacks;
        attackers_won[i] += has_won & attacks;
        anyone_won[i] += has_won;
      }
    }
#pragma GCC unroll 2
    for (int i = 0; i < kAbreast; ++i) {
      const int lane = first + i * kRealLanes;
      store(wins[0], lane, load(wins[0], lane) + attackers_won[i]);
      store(wins[1], lane, load(wins[1], lane) + battles[i]);
      store(draws[0], lane, load(draws[0], lane) + (battles[i] - anyone_won[i]));
      store(draws[1], lane, load(draws[1], lane) + battles[i]);
    }
  }
}

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(fight_lanes);
HWY_EXPORT(count_lanes);

void recipe::fight_by_odds(columns::Machine& machine, const State& state, const Odds& odds) {
  HWY_DYNAMIC_DISPATCH(fight_lanes)(machine, state, odds);
}

void recipe::count_results(columns::Machine& machine, const State& state) {
  HWY_DYNAMIC_DISPATCH(count_lanes)(machine, state);
}

}  // namespace wargauge
#endif
