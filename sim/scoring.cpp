#include "sim/scores.hpp"

#include <algorithm>
#include <array>

#define HWY_TARGET_INCLUDE "sim/scoring.cpp"
#include "sim/lane_ticks.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

// Of a win, by the number who share it.
constexpr std::array<int, kMaxPlayers + 1> kShares = [] {
  std::array<int, kMaxPlayers + 1> shares{};
  for (int tied = 1; tied <= kMaxPlayers; ++tied) shares[tied] = kWinParts / tied;
  return shares;
}();

// Ticks for a Result.
static_assert(static_cast<int>(Result::idle) == 0 && static_cast<int>(Result::lost) == 1 &&
              static_cast<int>(Result::won) == 3);
HWY_INLINE Lanes if_fought(Lanes result) { return tick_if(result); }
HWY_INLINE Lanes if_unbeaten(Lanes result) { return hn::ShiftRight<1>(result); }
HWY_INLINE Lanes if_lost(Lanes result) { return if_fought(result) - if_unbeaten(result); }
HWY_INLINE Lanes if_won(Lanes result) { return excess(result, all(Result::even)); }

// A total of holdings is Lanes where that cannot overflow, and otherwise a LongSum.
using wargauge::HWY_NAMESPACE::add;
HWY_INLINE void add(Lanes& sum, Lanes term) { sum += term; }
HWY_INLINE Lanes times(Lanes sum, Lanes factor) { return sum * factor; }
HWY_INLINE LongSum times(const LongSum& sum, Lanes factor) {
  LongSum product = long_product(sum.low, factor);
  product.high += sum.high * factor;
  return product;
}
HWY_INLINE Lanes if_below_mean(Lanes held, Lanes total, Lanes players) {
  return tick_if(excess(total, held * players));
}
HWY_INLINE Lanes if_below_mean(Lanes held, const LongSum& total, Lanes players) {
  return only(long_product(held, players) < total, all(1));
}

// Scores one vector of campaigns. Counts of player-rounds fit 16 bits when read as unsigned.
class Scorer {
  static_assert(kMaxPlayers * kMaxRounds < (1 << 16));

 public:
  Scorer(const History& history, int shortest, int longest, Scores& scores, int lane)
      : history_(history),
        scores_(scores),
        entries_(&history.at(0, 0)),
        core_sums_(&scores.numerator(0)),
        common_sums_(&scores.common_numerator(0)),
        players_(history.players()),
        shortest_(shortest),
        longest_(longest),
        lane_(lane),
        has_amounts_(!history.is_exact()) {}

  HWY_INLINE void score(const Thresholds& thresholds) {
    score_form(thresholds);
    score_lead_changes();
    const Lanes largest = find_standings();
    if (hn::AllFalse(LaneTag(), largest > all(kMaxAmount / (players_ * players_)))) {
      score_standings(all(0));
    } else {
      score_standings(long_sum(all(0)));
    }
    score_wins();
    add_core(core::rounds, load(history_.rounds, lane_), all(1));
    add_core(core::cut_short_rate, load(history_.cut_short, lane_), all(1));
  }

 private:
  HWY_INLINE const PlayerRound& at(int round, int player) const {
    return entries_[round * players_ + player];
  }
  HWY_INLINE Lanes holdings(int round, int player) const { return load(at(round, player).holdings, lane_); }
  HWY_INLINE Lanes final_holdings(int player) const { return holdings(longest_ - 1, player); }

  template <class Numerator, class Denominator>
  HWY_INLINE void add_pair(WordRow* sums, int measure, const Numerator& numerator,
                           const Denominator& denominator) const {
    add_to(sums[SumIndex::numerator(measure)], lane_, numerator);
    add_to(sums[SumIndex::denominator(measure)], lane_, denominator);
  }
  template <class Numerator, class Denominator>
  HWY_INLINE void add_core(int measure, const Numerator& numerator, const Denominator& denominator) const {
    add_pair(core_sums_, measure, numerator, denominator);
  }

  // Follows each player's wins and losses, and sees who is ever out. Idle rounds neither extend nor end a
  // losing run.
  HWY_INLINE void score_form(const Thresholds& thresholds) {
    const Lanes zero = all(0);
    const Lanes sound_from = all(std::max(thresholds.brittle + 1, 0));
    const Lanes short_of_spiral = all(thresholds.spiral - 1);
    Lanes fought_rounds = zero, brittle = zero, after_loss = zero, repeated = zero, spirals = zero,
          could_spiral = zero, condition_after_loss = zero, ever_out = zero, out_at_end = zero;
    for (int player = 0; player < players_; ++player) {
      Lanes losing_run = zero, fights = zero, out = zero, was_out = zero;
      for (int round = 0; round < longest_; ++round) {
        const PlayerRound& entry = at(round, player);
        const Lanes result = load(entry.result, lane_);
        const Lanes condition = load(entry.condition, lane_);
        const Lanes fought = if_fought(result);
        const Lanes follows_loss = tick_if(losing_run, fought);
        const Lanes run_lasts = if_unbeaten(result) - all(1);  // every bit, or none
        losing_run = (losing_run + fought) & run_lasts;
        fights += fought;
        brittle += tick_if(excess(sound_from, condition), fought);
        after_loss += follows_loss;
        repeated += follows_loss & run_lasts;
        spirals += tick_if(excess(losing_run, short_of_spiral), fought);
        condition_after_loss = capped_sum(condition_after_loss, condition * follows_loss);
        out = load(entry.out, lane_);
        was_out |= out;
      }
      fought_rounds += fights;
      could_spiral += excess(fights, short_of_spiral);
      ever_out += was_out;
      out_at_end += out;
      add_to(scores_.of_seat(player, seat::elimination_rate), lane_, was_out);
    }
    const Lanes player_rounds = load(history_.rounds, lane_) * all(players_);
    add_core(core::repeat_loss_rate, repeated, after_loss);
    add_core(core::spiral_rate, spirals, could_spiral);
    add_core(core::idle_rate, player_rounds - fought_rounds, player_rounds);
    add_core(core::elimination_rate, ever_out, all(players_));
    add_core(core::eliminated_at_end_rate, out_at_end, all(players_));
    add_core(core::any_elimination_rate, tick_if(ever_out), all(1));
    if (!has_amounts_) return;
    add_core(core::brittle_rate, brittle, fought_rounds);
    if (hn::AllFalse(LaneTag(), condition_after_loss == all(kFullSum))) {
      add_core(core::condition_after_loss, condition_after_loss, after_loss);
    } else {
      add_core(core::condition_after_loss, long_condition_after_loss(), after_loss);
    }
  }

  HWY_INLINE LongSum long_condition_after_loss() const {
    LongSum sum = long_sum(all(0));
    for (int player = 0; player < players_; ++player) {
      Lanes beaten = all(0);
      for (int round = 0; round < longest_; ++round) {
        const Lanes result = load(at(round, player).result, lane_);
        add(sum, load(at(round, player).condition, lane_) * (beaten & if_fought(result)));
        beaten = tick_unless(result, beaten) | if_lost(result);
      }
    }
    return sum;
  }

  HWY_INLINE void score_lead_changes() {
    const Lanes nobody = all(-1);
    Lanes leader = nobody, changes = all(0), alone = all(scores_.index().leader_at_start), since = all(0);
    for (int round = 0; round < longest_; ++round) {
      Lanes most = holdings(round, 0), next_most = nobody, first = all(0), seat = all(0);
      for (int player = 1; player < players_; ++player) {
        const Lanes held = holdings(round, player);
        seat += all(1);
        first = where(held > most, seat, first);
        next_most = hn::Max(next_most, hn::Min(most, held));
        most = hn::Max(most, held);
      }
      const Lanes new_leader = where(most > next_most, first, leader);
      changes += tick_if(new_leader ^ leader, tick_if(leader ^ nobody));
      leader = new_leader;
      const Lanes now_alone = where(most > next_most, first, nobody);
      since = where(now_alone == alone, since, all(round + 1));
      alone = now_alone;
    }
    last_leader_ = alone;
    leads_since_ = since;
    add_core(core::lead_changes, changes, all(1));
  }

  // The result of the player's first fought round.
  HWY_INLINE Lanes opening_of(int player) const {
    Lanes opening = load(at(0, player).result, lane_);
    for (int round = 1; round < longest_ && !hn::AllFalse(LaneTag(), opening == all(Result::idle)); ++round)
      opening = where(opening == all(Result::idle), load(at(round, player).result, lane_), opening);
    return opening;
  }

  // Returns the most that anyone holds, halfway or at the end. Halfway through R rounds is the end of round
  // ceil(R / 2), which is (R - 1) / 2 counting from 0.
  HWY_INLINE Lanes find_standings() {
    const Lanes halfway = hn::ShiftRight<1>(load(history_.rounds, lane_) - all(1));
    const int earliest = (shortest_ - 1) / 2;
    most_ = most_halfway_ = all(0);
    for (int player = 0; player < players_; ++player) {
      Lanes held = holdings(earliest, player);
      for (int round = earliest + 1; round <= (longest_ - 1) / 2; ++round)
        held = where(halfway == all(round), holdings(round, player), held);
      const Lanes opening = opening_of(player);
      seats_[player] = {held, if_won(opening), if_lost(opening)};
      most_ = hn::Max(most_, final_holdings(player));
      most_halfway_ = hn::Max(most_halfway_, held);
    }
    return hn::Max(most_, most_halfway_);
  }

  template <class Sum>
  HWY_INLINE void score_standings(const Sum& nothing) {
    const Lanes zero = all(0);
    const Lanes players = all(players_);
    Sum total = nothing, total_halfway = nothing, gaps = nothing;
    for (int player = 0; player < players_; ++player) {
      const Lanes held = final_holdings(player);
      add(total, held);
      add(total_halfway, seats_[player].halfway);
      for (int other = 0; other < player; ++other) add(gaps, hn::Abs(held - final_holdings(other)));
    }
    Lanes winners = zero, winners_top = zero, losers = zero, losers_top = zero;
    Lanes leaders = zero, leaders_top = zero, trailers = zero, comebacks = zero;
    for (int player = 0; player < players_; ++player) {
      const Seat& own = seats_[player];
      const Lanes held = final_holdings(player);
      const Lanes top = tick_unless(most_ - held);
      const Lanes led = tick_unless(most_halfway_ - own.halfway);
      const Lanes trailed = if_below_mean(own.halfway, total_halfway, players);
      winners += own.won_opening;
      winners_top += own.won_opening & top;
      losers += own.lost_opening;
      losers_top += own.lost_opening & top;
      leaders += led;
      leaders_top += led & top;
      trailers += trailed;
      comebacks += tick_unless(if_below_mean(held, total, players), trailed);
      add_to(scores_.of_seat(player, seat::top_rate), lane_, top);
      if (has_amounts_) add_to(scores_.of_seat(player, seat::final_holdings), lane_, held);
    }
    opening_winners_ = winners;
    opening_losers_ = losers;
    add_core(core::top_after_opening_win, winners_top, winners);
    add_core(core::top_after_opening_loss, losers_top, losers);
    add_core(core::leader_holds_rate, leaders_top, leaders);
    if (!has_amounts_) return;
    add_core(core::comeback_rate, comebacks, trailers);
    add_core(core::final_gini, gaps, times(total, players));
  }

  // As in History::winners. Being out sets the sign bit.
  HWY_INLINE Lanes final_rank(int player, Flags are_named) const {
    const Lanes out = load(at(longest_ - 1, player).out, lane_);
    return where(are_named, load(history_.named_winners[player], lane_),
                 final_holdings(player) | hn::ShiftLeft<15>(out));
  }

  // Any parts that are left over go to the first winners, so that the shares add up to one win.
  HWY_INLINE void score_wins() {
    const Lanes zero = all(0);
    const Flags are_named = load(history_.names_winners, lane_) > zero;
    std::array<Lanes, kMaxPlayers> ranks;
    Lanes best = all(INT16_MIN), winners = zero, share = all(kWinParts);
    for (int player = 0; player < players_; ++player)
      best = hn::Max(best, ranks[player] = final_rank(player, are_named));
    for (int player = 0; player < players_; ++player) winners += tick_unless(ranks[player] ^ best);
    for (int tied = 2; tied <= players_; ++tied)
      share = where(winners == all(tied), all(kShares[tied]), share);

    Lanes left_over = all(kWinParts) - share * winners, after_win = zero, after_loss = zero;
    Lanes leaders_parts = zero, seat = zero;
    const std::span<Row> win_parts = scores_.win_parts();
    for (int player = 0; player < players_; ++player, seat += all(1)) {
      const Lanes wins = tick_unless(ranks[player] ^ best);
      const Lanes extra = tick_if(left_over, wins);
      const Lanes parts = share * wins + extra;
      left_over -= extra;
      after_win += parts * seats_[player].won_opening;
      after_loss += parts * seats_[player].lost_opening;
      leaders_parts += parts * tick_unless(last_leader_ ^ seat);
      add_to(scores_.of_seat(player, seat::win_rate), lane_, parts);
      store(win_parts[player], lane_, parts);
    }
    const Lanes decided = where(leaders_parts == all(kWinParts), leads_since_, load(history_.rounds, lane_));
    add_pair(common_sums_, common::decided_round, decided + all(scores_.index().rounds_played), all(1));
    add_pair(common_sums_, common::win_after_opening_win, after_win, opening_winners_);
    add_pair(common_sums_, common::win_after_opening_loss, after_loss, opening_losers_);
    add_to(common_sums_[SumIndex::denominator(common::quit_rate)], lane_, all(players_));
  }

  struct Seat {
    Lanes halfway;      // holdings
    Lanes won_opening;  // ticks
    Lanes lost_opening;
  };

  std::array<Seat, kMaxPlayers> seats_;
  Lanes most_, most_halfway_;
  Lanes opening_winners_, opening_losers_;
  Lanes last_leader_;  // who leads alone at the end; or -1
  Lanes leads_since_;  // the end of this round, from 1
  const History& history_;
  Scores& scores_;
  const PlayerRound* const entries_;  // These three save a look-up after every store.
  WordRow* const core_sums_;
  WordRow* const common_sums_;
  const int players_;
  const int shortest_;
  const int longest_;
  const int lane_;
  const bool has_amounts_;  // the rows have them, and not just their order
};

void score_lanes(const History& history, const Thresholds& thresholds, Scores& scores) {
  Lanes least = all(kMaxRounds);
  Lanes most = all(1);
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    least = hn::Min(least, load(history.rounds, lane));
    most = hn::Max(most, load(history.rounds, lane));
  }
  const int shortest = hn::GetLane(hn::MinOfLanes(LaneTag(), least));
  const int longest = hn::GetLane(hn::MaxOfLanes(LaneTag(), most));
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    Scorer(history, shortest, longest, scores, lane).score(thresholds);
  }
}

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(score_lanes);

void score_block(const History& history, const Thresholds& thresholds, Scores& scores) {
  HWY_DYNAMIC_DISPATCH(score_lanes)(history, thresholds, scores);
  if (history.is_exact()) score_exact_amounts(history, thresholds, scores);
}

}  // namespace wargauge
#endif
