#include "sim/scores.hpp"

#include <array>

#define HWY_TARGET_INCLUDE "sim/scoring.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

// Of a win, by the number who share it.
constexpr std::array<int, kMaxPlayers + 1> kShares = [] {
  std::array<int, kMaxPlayers + 1> shares{};
  for (int tied = 1; tied <= kMaxPlayers; ++tied) shares[tied] = kWinParts / tied;
  return shares;
}();

// Scores one vector of campaigns. Counts of player-rounds fit 16 bits when read as unsigned.
class Scorer {
  static_assert(kMaxPlayers * kMaxRounds < (1 << 16));

 public:
  Scorer(const History& history, int shortest, int longest, Scores& scores, int lane)
      : history_(history),
        scores_(scores),
        players_(history.players()),
        shortest_(shortest),
        longest_(longest),
        lane_(lane),
        has_amounts_(!history.is_exact()) {}

  HWY_INLINE void score(const Thresholds& thresholds) {
    score_form(thresholds);
    score_lead_changes();
    find_halfway_holdings();
    score_standings();
    score_wins();
    if (has_amounts_) score_inequality();
    score_elimination();
    add_measure(scores_, core::rounds, lane_, load(history_.rounds, lane_), all(1));
    add_measure(scores_, core::cut_short_rate, lane_, load(history_.cut_short, lane_), all(1));
  }

 private:
  HWY_INLINE Lanes holdings(int round, int player) const {
    return load(history_.at(round, player).holdings, lane_);
  }
  HWY_INLINE Lanes final_holdings(int player) const { return holdings(longest_ - 1, player); }

  // Follows each player's wins and losses. Idle rounds neither extend nor end a losing run.
  HWY_INLINE void score_form(const Thresholds& thresholds) {
    const Lanes zero = all(0);
    const Lanes brittle_at = all(thresholds.brittle);
    const Lanes short_of_spiral = all(thresholds.spiral - 1);
    Lanes fought_rounds = zero, brittle = zero, after_loss = zero, repeated = zero, spirals = zero,
          could_spiral = zero;
    LongSum condition_after_loss = long_sum(zero);
    for (int player = 0; player < players_; ++player) {
      Lanes losing_run = zero, fights = zero;
      for (int round = 0; round < longest_; ++round) {
        const PlayerRound& entry = history_.at(round, player);
        const Lanes result = load(entry.result, lane_);
        const Lanes condition = load(entry.condition, lane_);
        const Flags fought = result > all(Result::idle);
        const Flags lost = result == all(Result::lost);
        const Flags follows_loss = fought & (losing_run > zero);
        count(fights, fought);
        count(brittle, unless(condition > brittle_at, fought));
        count(after_loss, follows_loss);
        count(repeated, follows_loss & lost);
        add(condition_after_loss, only(follows_loss, condition));
        losing_run = where(fought, only(lost, losing_run + all(1)), losing_run);
        count(spirals, lost & (losing_run > short_of_spiral));
      }
      fought_rounds += fights;
      could_spiral += hn::Max(fights - short_of_spiral, zero);
    }
    const Lanes player_rounds = load(history_.rounds, lane_) * all(players_);
    add_measure(scores_, core::repeat_loss_rate, lane_, repeated, after_loss);
    add_measure(scores_, core::spiral_rate, lane_, spirals, could_spiral);
    add_measure(scores_, core::idle_rate, lane_, player_rounds - fought_rounds, player_rounds);
    if (!has_amounts_) return;
    add_measure(scores_, core::brittle_rate, lane_, brittle, fought_rounds);
    add_measure(scores_, core::condition_after_loss, lane_, condition_after_loss, after_loss);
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
      count(changes, unless(new_leader == leader, leader > nobody));
      leader = new_leader;
      const Lanes now_alone = where(most > next_most, first, nobody);
      since = where(now_alone == alone, since, all(round + 1));
      alone = now_alone;
    }
    last_leader_ = alone;
    leads_since_ = since;
    add_measure(scores_, core::lead_changes, lane_, changes, all(1));
  }

  // Halfway through R rounds is the end of round ceil(R / 2), which is (R - 1) / 2 counting from 0.
  HWY_INLINE void find_halfway_holdings() {
    const Lanes halfway = hn::ShiftRight<1>(load(history_.rounds, lane_) - all(1));
    const int earliest = (shortest_ - 1) / 2;
    for (int player = 0; player < players_; ++player) halfway_[player] = holdings(earliest, player);
    for (int round = earliest + 1; round <= (longest_ - 1) / 2; ++round) {
      for (int player = 0; player < players_; ++player) {
        halfway_[player] = where(halfway == all(round), holdings(round, player), halfway_[player]);
      }
    }
  }

  // The result of the player's first fought round.
  HWY_INLINE Lanes opening_of(int player) const {
    Lanes opening = load(history_.at(0, player).result, lane_);
    for (int round = 1; round < longest_ && !hn::AllFalse(LaneTag(), opening == all(Result::idle)); ++round) {
      opening = where(opening == all(Result::idle), load(history_.at(round, player).result, lane_), opening);
    }
    return opening;
  }

  HWY_INLINE void score_standings() {
    const Lanes zero = all(0);
    Lanes most = zero, most_halfway = zero;
    LongSum total = long_sum(zero), total_halfway = long_sum(zero);
    for (int player = 0; player < players_; ++player) {
      most = hn::Max(most, final_holdings(player));
      most_halfway = hn::Max(most_halfway, halfway_[player]);
      add(total, final_holdings(player));
      add(total_halfway, halfway_[player]);
    }
    Lanes winners = zero, winners_top = zero, losers = zero, losers_top = zero;
    Lanes leaders = zero, leaders_top = zero, trailers = zero, comebacks = zero;
    for (int player = 0; player < players_; ++player) {
      const Lanes held = final_holdings(player);
      const Flags top = held == most;
      const Lanes opening = openings_[player] = opening_of(player);
      const Flags won_opening = opening == all(Result::won);
      const Flags lost_opening = opening == all(Result::lost);
      const Flags led = halfway_[player] == most_halfway;
      const Flags trailed = long_product(halfway_[player], all(players_)) < total_halfway;
      count(winners, won_opening);
      count(winners_top, won_opening & top);
      count(losers, lost_opening);
      count(losers_top, lost_opening & top);
      count(leaders, led);
      count(leaders_top, led & top);
      count(trailers, trailed);
      count(comebacks, unless(long_product(held, all(players_)) < total, trailed));
      add_to(scores_.of_seat(player, seat::top_rate), lane_, only(top, all(1)));
      if (has_amounts_) add_to(scores_.of_seat(player, seat::final_holdings), lane_, held);
    }
    add_measure(scores_, core::top_after_opening_win, lane_, winners_top, winners);
    add_measure(scores_, core::top_after_opening_loss, lane_, losers_top, losers);
    add_measure(scores_, core::leader_holds_rate, lane_, leaders_top, leaders);
    if (has_amounts_) add_measure(scores_, core::comeback_rate, lane_, comebacks, trailers);
    add_to(scores_.common_denominator(common::win_after_opening_win), lane_, winners);
    add_to(scores_.common_denominator(common::win_after_opening_loss), lane_, losers);
  }

  // As in History::winners. Being out sets the sign bit.
  HWY_INLINE Lanes final_rank(int player) const {
    const Lanes out = load(history_.at(longest_ - 1, player).out, lane_);
    return where(load(history_.names_winners, lane_) > all(0), load(history_.named_winners[player], lane_),
                 final_holdings(player) | hn::ShiftLeft<15>(out));
  }

  // Any parts that are left over go to the first winners, so that the shares add up to one win.
  HWY_INLINE void score_wins() {
    const Lanes zero = all(0);
    Lanes best = final_rank(0), winners = zero, share = all(kWinParts);
    for (int player = 1; player < players_; ++player) best = hn::Max(best, final_rank(player));
    for (int player = 0; player < players_; ++player) count(winners, final_rank(player) == best);
    for (int tied = 2; tied <= players_; ++tied)
      share = where(winners == all(tied), all(kShares[tied]), share);

    Lanes left_over = all(kWinParts) - share * winners, after_win = zero, after_loss = zero;
    Lanes decided = load(history_.rounds, lane_);
    for (int player = 0; player < players_; ++player) {
      const Flags wins = final_rank(player) == best;
      const Lanes extra = only(wins, hn::Min(left_over, all(1)));
      const Lanes parts = only(wins, share) + extra;
      left_over -= extra;
      after_win += only(openings_[player] == all(Result::won), parts);
      after_loss += only(openings_[player] == all(Result::lost), parts);
      add_to(scores_.of_seat(player, seat::win_rate), lane_, parts);
      store(scores_.win_parts()[player], lane_, parts);
      decided = where((parts == all(kWinParts)) & (last_leader_ == all(player)), leads_since_, decided);
    }
    add_to(scores_.common_numerator(common::decided_round), lane_,
           decided + all(scores_.index().rounds_played));
    add_to(scores_.common_denominator(common::decided_round), lane_, all(1));
    add_to(scores_.common_denominator(common::quit_rate), lane_, all(players_));
    add_to(scores_.common_numerator(common::win_after_opening_win), lane_, after_win);
    add_to(scores_.common_numerator(common::win_after_opening_loss), lane_, after_loss);
  }

  HWY_INLINE void score_inequality() {
    LongSum gaps = long_sum(all(0)), total = long_sum(all(0));
    for (int player = 0; player < players_; ++player) {
      const Lanes held = final_holdings(player);
      add(total, held);
      for (int other = 0; other < player; ++other) add(gaps, hn::Abs(held - final_holdings(other)));
    }
    LongSum scale = long_product(total.low, all(players_));
    scale.high += total.high * all(players_);
    add_measure(scores_, core::final_gini, lane_, gaps, scale);
  }

  HWY_INLINE void score_elimination() {
    Lanes ever = all(0), at_end = all(0);
    for (int player = 0; player < players_; ++player) {
      Lanes was_out = all(0);
      for (int round = 0; round < longest_; ++round) was_out |= load(history_.at(round, player).out, lane_);
      ever += was_out;
      at_end += load(history_.at(longest_ - 1, player).out, lane_);
      add_to(scores_.of_seat(player, seat::elimination_rate), lane_, was_out);
    }
    add_measure(scores_, core::elimination_rate, lane_, ever, all(players_));
    add_measure(scores_, core::eliminated_at_end_rate, lane_, at_end, all(players_));
    add_measure(scores_, core::any_elimination_rate, lane_, hn::Min(ever, all(1)), all(1));
  }

  std::array<Lanes, kMaxPlayers> halfway_;
  std::array<Lanes, kMaxPlayers> openings_;
  Lanes last_leader_;  // who leads alone at the end; or -1
  Lanes leads_since_;  // the end of this round, from 1
  const History& history_;
  Scores& scores_;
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
