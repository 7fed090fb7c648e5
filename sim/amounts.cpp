// Lane code that writes a block's amounts into a History, whatever they are.
#include "sim/history.hpp"

#include <algorithm>

#define HWY_TARGET_INCLUDE "sim/amounts.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

// `row_of(player)` is where each goes.
template <class RowOfPlayer>
HWY_INLINE void write_whole(History::RealRows numbers, const RowOfPlayer& row_of) {
  for (int player = 0; player < std::ssize(numbers); ++player) {
    Row& row = row_of(player);
#pragma GCC unroll 4
    for (int lane = 0; lane < kBlock; lane += kRealLanes) store_reals(row, lane, load(numbers[player], lane));
  }
}

void write_rows(History::RealRows numbers, Row* rows) {
  write_whole(numbers, [rows](int player) -> Row& { return rows[player]; });
}

void write_results(History::RealRows results, History::RealRows outs, PlayerRound* entries) {
  write_whole(results, [entries](int player) -> Row& { return entries[player].result; });
  write_whole(outs, [entries](int player) -> Row& { return entries[player].out; });
  for (std::size_t player = outs.size(); player < results.size(); ++player) {
#pragma GCC unroll 4
    for (int lane = 0; lane < kBlock; lane += kLanes) store(entries[player].out, lane, all(0));
  }
}

// False if any is not plain.
bool write_plain(History::RealRows amounts, PlayerRound* entries, Row PlayerRound::*part) {
  RealFlags are_plain = real(1) > real(0);
  for (std::size_t player = 0; player < amounts.size(); ++player) {
    Row& row = entries[player].*part;
#pragma GCC unroll 4
    for (int lane = 0; lane < kBlock; lane += kRealLanes) {
      const Reals amount = load(amounts[player], lane);
      const Reals bounded = hn::Min(hn::Max(amount, real(0)), real(kMaxAmount));
      are_plain = hn::And(are_plain, hn::Floor(bounded) == amount);
      store_reals(row, lane, bounded);
    }
  }
  return hn::AllTrue(RealTag(), are_plain);
}

void write_poorer_rivals(std::span<const RowOf<double>> holdings, int player, Row& row) {
  for (int lane = 0; lane < kBlock; lane += kRealLanes) {
    const Reals own = load(holdings[player], lane);
    Reals poorer = real(0);
    for (const RowOf<double>& other : holdings) poorer += one_where(exceeds(own, load(other, lane)));
    store_reals(row, lane, poorer);
  }
}

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(write_rows);
HWY_EXPORT(write_results);
HWY_EXPORT(write_plain);
HWY_EXPORT(write_poorer_rivals);

void History::name_winners(RealRows rows) {
  names_winners.fill(1);
  HWY_DYNAMIC_DISPATCH(write_rows)(rows, named_winners.data());
}

void History::make_exact(int conditions, int holdings) {
  begin_exact();
  for (int entry = 0; entry < conditions * players_; ++entry)
    std::ranges::copy(entries_[entry].condition, exact_[entry].condition.begin());
  for (int entry = 0; entry < holdings * players_; ++entry)
    std::ranges::copy(entries_[entry].holdings, exact_[entry].holdings.begin());
}

void History::begin_round(int round, RealRows conditions) {
  if (round == 0) is_exact_ = false;
  const bool are_plain =
      HWY_DYNAMIC_DISPATCH(write_plain)(conditions, &at(round, 0), &PlayerRound::condition);
  if (!are_plain && !is_exact_) make_exact(round, round);
  for (int player = 0; player < players_ && is_exact_; ++player)
    exact_[round * players_ + player].condition = conditions[player];
}

void History::end_round(int round, RealRows results, RealRows holdings, RealRows outs) {
  PlayerRound* entries = &at(round, 0);
  HWY_DYNAMIC_DISPATCH(write_results)(results, outs, entries);
  const bool are_plain = HWY_DYNAMIC_DISPATCH(write_plain)(holdings, entries, &PlayerRound::holdings);
  if (!are_plain && !is_exact_) make_exact(round + 1, round);
  for (int player = 0; player < players_ && is_exact_; ++player) {
    exact_[round * players_ + player].holdings = holdings[player];
    if (!are_plain) HWY_DYNAMIC_DISPATCH(write_poorer_rivals)(holdings, player, entries[player].holdings);
  }
}

}  // namespace wargauge
#endif
