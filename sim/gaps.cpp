#include "sim/gaps.hpp"

#define HWY_TARGET_INCLUDE "sim/gaps.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

int find_lane_gaps(const History& history, int round, int if_idle, Row* gaps) {
  const Lanes zero = all(0);
  Lanes widest = zero;
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    Lanes most = zero, next_most = zero;
    for (int player = 0; player < history.players() && round > 0; ++player) {
      const PlayerRound& before = history.at(round - 1, player);
      const Lanes held = only(load(before.out, lane) == zero, load(before.holdings, lane));
      next_most = hn::Max(next_most, hn::Min(most, held));
      most = hn::Max(most, held);
    }
    for (int player = 0; player < history.players(); ++player) {
      const Lanes held = round > 0 ? load(history.at(round - 1, player).holdings, lane) : zero;
      const Lanes gap = held - where(held == most, next_most, most);
      const Flags fights = load(history.at(round, player).result, lane) > all(Result::idle);
      widest = hn::Max(widest, only(fights, hn::Abs(gap)));
      store(gaps[player], lane, where(fights, gap, all(if_idle)));
    }
  }
  return hn::GetLane(hn::MaxOfLanes(LaneTag(), widest));
}

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(find_lane_gaps);

int find_gaps(const History& history, int round, int if_idle, std::span<Row> gaps) {
  return HWY_DYNAMIC_DISPATCH(find_lane_gaps)(history, round, if_idle, gaps.data());
}

}  // namespace wargauge
#endif
