// Lane code for the measures of amounts that a Row cannot hold.
#include "sim/scores.hpp"

#include <algorithm>

#define HWY_TARGET_INCLUDE "sim/exact_scoring.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

// A measure's running sums, for one vector of campaigns.
class RealSums {
 public:
  RealSums(Scores& scores, int measure, int lane)
      : rows_(scores.real_sums(measure)),
        lane_(lane),
        sum_(load(rows_[0], lane)),
        cases_(load(rows_[1], lane)) {}

  HWY_INLINE void add(Reals value, Reals cases) {
    sum_ += value;
    cases_ += cases;
  }
  HWY_INLINE void add_where(RealFlags flags, Reals value) {
    add(hn::IfThenElseZero(flags, value), one_where(flags));
  }

  HWY_INLINE void keep() const {
    store(rows_[0], lane_, sum_);
    store(rows_[1], lane_, cases_);
  }

 private:
  std::span<RowOf<double>, 2> rows_;
  int lane_;
  Reals sum_;
  Reals cases_;
};

// Past a campaign's own end its players are idle, so its amounts there do not count.
HWY_INLINE void score_conditions(const History& history, int lane, int brittle, Scores& scores) {
  const int longest = std::ranges::max(std::span(history.rounds).subspan(lane, kRealLanes));
  RealSums brittleness(scores, core::brittle_rate, lane);
  RealSums after_loss(scores, core::condition_after_loss, lane);
  const Reals idle = real(static_cast<int>(Result::idle));
  for (int player = 0; player < history.players(); ++player) {
    Reals latest = idle;
    for (int round = 0; round < longest; ++round) {
      const Reals result = load_reals(history.at(round, player).result, lane);
      const Reals condition = load(history.exact(round, player).condition, lane);
      const RealFlags counts = hn::AndNot(hn::IsNaN(condition), result > idle);
      brittleness.add_where(counts, one_where(hn::Not(exceeds(condition, real(brittle)))));
      after_loss.add_where(hn::And(counts, latest == real(static_cast<int>(Result::lost))), condition);
      latest = where(result > idle, result, latest);
    }
  }
  brittleness.keep();
  after_loss.keep();
}

// Whether the player is below the mean.
HWY_INLINE RealFlags trails(std::span<const RowOf<double>> holdings, int player, int lane) {
  Reals surplus = real(0);
  for (const RowOf<double>& other : holdings) surplus += load(holdings[player], lane) - load(other, lane);
  return exceeds(real(0), surplus);
}

// If anyone ends below 0, inequality is measured from there.
HWY_INLINE void score_holdings(std::span<const RowOf<double>> halfway, std::span<const RowOf<double>> last,
                               int lane, Scores& scores) {
  RealSums comebacks(scores, core::comeback_rate, lane);
  RealSums inequality(scores, core::final_gini, lane);
  Reals floor = real(0);
  for (const RowOf<double>& held : last) floor = where(load(held, lane) < floor, load(held, lane), floor);
  for (int player = 0; player < std::ssize(last); ++player) {
    const Reals held = load(last[player], lane);
    RowOf<double>& total = scores.real_of_seat(player, seat::final_holdings);
    store(total, lane, load(total, lane) + held);
    comebacks.add_where(trails(halfway, player, lane), one_where(hn::Not(trails(last, player, lane))));
    Reals gaps = real(0);
    for (int other = 0; other < player; ++other) gaps += hn::Abs(held - load(last[other], lane));
    inequality.add(gaps, real(static_cast<double>(last.size())) * (held - floor));
  }
  comebacks.keep();
  inequality.keep();
}

void score_amounts(const History& history, const Thresholds& thresholds, Scores& scores) {
  std::array<RowOf<double>, kMaxPlayers> halfway, last;
  for (int player = 0; player < history.players(); ++player) {
    for (int lane = 0; lane < kBlock; ++lane) {
      const int round = history.rounds[lane] - 1;
      halfway[player][lane] = history.exact(round / 2, player).holdings[lane];
      last[player][lane] = history.exact(round, player).holdings[lane];
    }
  }
  for (int lane = 0; lane < kBlock; lane += kRealLanes) {
    score_conditions(history, lane, thresholds.brittle, scores);
    score_holdings(std::span(halfway).first(history.players()), std::span(last).first(history.players()),
                   lane, scores);
  }
}

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(score_amounts);

void score_exact_amounts(const History& history, const Thresholds& thresholds, Scores& scores) {
  HWY_DYNAMIC_DISPATCH(score_amounts)(history, thresholds, scores);
}

}  // namespace wargauge
#endif
