// Lane code that writes a block's amounts into a History, whatever they are.
#include "sim/history.hpp"

#include <algorithm>

#define HWY_TARGET_INCLUDE "sim/amounts.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

void write_whole(const RowOf<double>& numbers, Row& row) {
  for (int lane = 0; lane < kBlock; lane += kRealLanes) store_reals(row, lane, load(numbers, lane));
}

// False if any is not plain.
bool write_plain(const RowOf<double>& amounts, Row& row) {
  RealFlags are_plain = real(0) == real(0);
  for (int lane = 0; lane < kBlock; lane += kRealLanes) {
    const Reals amount = load(amounts, lane);
    const Reals bounded = hn::Min(hn::Max(amount, real(0)), real(kMaxAmount));
    are_plain = hn::And(are_plain, hn::Floor(bounded) == amount);
    store_reals(row, lane, bounded);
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

HWY_EXPORT(write_whole);
HWY_EXPORT(write_plain);
HWY_EXPORT(write_poorer_rivals);

void History::name_winners(std::span<const RowOf<double>> rows) {
  names_winners.fill(1);
  for (int player = 0; player < players_; ++player)
    HWY_DYNAMIC_DISPATCH(write_whole)(rows[player], named_winners[player]);
}

void History::write_round(int round, const RealRows& rows) {
  const auto& [conditions, results, holdings, outs] = rows;
  if (round == 0) is_exact_ = false;
  bool conditions_are_plain = true;
  bool holdings_are_plain = true;
  for (int player = 0; player < players_; ++player) {
    PlayerRound& entry = at(round, player);
    HWY_DYNAMIC_DISPATCH(write_whole)(results[player], entry.result);
    entry.out = {};
    if (!outs.empty()) HWY_DYNAMIC_DISPATCH(write_whole)(outs[player], entry.out);
    conditions_are_plain &= HWY_DYNAMIC_DISPATCH(write_plain)(conditions[player], entry.condition);
    holdings_are_plain &= HWY_DYNAMIC_DISPATCH(write_plain)(holdings[player], entry.holdings);
  }
  if (!is_exact_ && conditions_are_plain && holdings_are_plain) return;

  const int plain_entries = is_exact_ ? 0 : round * players_;
  begin_exact();
  for (int entry = 0; entry < plain_entries; ++entry) {
    std::ranges::copy(entries_[entry].condition, exact_[entry].condition.begin());
    std::ranges::copy(entries_[entry].holdings, exact_[entry].holdings.begin());
  }
  for (int player = 0; player < players_; ++player) {
    exact_[round * players_ + player] = {conditions[player], holdings[player]};
    if (!holdings_are_plain)
      HWY_DYNAMIC_DISPATCH(write_poorer_rivals)(holdings, player, at(round, player).holdings);
  }
}

}  // namespace wargauge
#endif
