// The battle measures, and the measures of break points.

#define HWY_TARGET_INCLUDE "models/campaigns/hott/own_measures.cpp"
#include "models/campaigns/hott/season_lanes.hpp"
#include "sim/lane_ticks.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

// The ghost's battles are left out.
template <bool kHaunted>
HWY_INLINE void count_battles_of(const Season& season, OwnCounts& counts) {
  const int attackers = season.config.battles_per_season();
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    Lanes wins = load(counts.attacker_wins, lane);
    Lanes draws = load(counts.draws, lane);
    for (int place = 0; place < attackers; ++place) {
      Lanes news = load(season.reports[place], lane);
      if constexpr (kHaunted) {
        const int ghost = season.config.players;
        const Lanes defender = load(season.cards[season.defender_place(place)], lane);
        news =
            where(has<card::Seat>(load(season.cards[place], lane), ghost) | has<card::Seat>(defender, ghost),
                  all(0), news);
      }
      count(wins, hn::Not(fared_worse_than(news, Fate::won)));
      count(draws, was_drawn(news));
    }
    store(counts.attacker_wins, lane, wins);
    store(counts.draws, lane, draws);
  }
}

// A defeat is remembered through any games that are missed.
template <bool kMayMiss>
HWY_INLINE void count_break_points_of(const Season& season, OwnCounts& counts, Scores& scores) {
  const int players = season.config.players;
  const Lanes sound_from = all(season.config.thresholds.brittle + 1);
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    Lanes total = all(0);
    Lanes low_breaks = load(counts.low_breaks, lane);
    Lanes after_one_defeat = load(counts.after_one_defeat, lane);
    Lanes brittle_after_one_defeat = load(counts.brittle_after_one_defeat, lane);
    for (int seat = 0; seat < players; ++seat) {
      const Lanes news = load(season.reports[seat], lane);
      const Lanes break_point = unpack<report::BreakPoint>(news);
      Flags brittle = break_point < sound_from;
      Lanes just_beaten = load(counts.beaten_while_sound[seat], lane);
      Lanes beaten = only(unless(brittle, fared_worse_than(news, Fate::even)), all(1));
      if constexpr (kMayMiss) {
        const Flags missed = was_missed(news);
        brittle = unless(missed, brittle);
        beaten = where(missed, just_beaten, beaten);
        just_beaten = where(missed, all(0), just_beaten);
      }
      total += break_point;
      count(low_breaks, brittle);
      after_one_defeat += just_beaten;
      brittle_after_one_defeat += only(brittle, just_beaten);
      store(counts.beaten_while_sound[seat], lane, beaten);
    }
    store(counts.low_breaks, lane, low_breaks);
    store(counts.after_one_defeat, lane, after_one_defeat);
    store(counts.brittle_after_one_defeat, lane, brittle_after_one_defeat);
    add_to(scores.numerator(mean_break_point), lane, total);  // a whole campaign's could pass 16 bits
  }
}

}  // namespace

void clear_counts(const Config& config, OwnCounts& counts) {
  for (int seat = 0; seat < config.players; ++seat) fill(counts.beaten_while_sound[seat], 0);
  for (Row* row : {&counts.attacker_wins, &counts.draws, &counts.low_breaks, &counts.after_one_defeat,
                   &counts.brittle_after_one_defeat, &counts.missed_battles, &counts.missed_rounds})
    fill(*row, 0);
  for (Row& row : counts.uneven) fill(row, 0);
  for (Row& row : counts.upsets) fill(row, 0);
}

void count_battles(const Season& season, OwnCounts& counts) {
  season.config.has_ghost() ? count_battles_of<true>(season, counts)
                            : count_battles_of<false>(season, counts);
}

// As CampaignLog::weigh_battle, by morale. The ghost's battles count.
void count_upsets(const Season& season, OwnCounts& counts) {
  const int battles = season.config.battles_per_season();
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    std::array<Lanes, 3> uneven, upsets;
    for (std::size_t size = 0; size < uneven.size(); ++size) {
      uneven[size] = load(counts.uneven[size], lane);
      upsets[size] = load(counts.upsets[size], lane);
    }
    for (int place = 0; place < battles; ++place) {
      const Lanes attacker = unpack<card::Morale>(load(season.cards[place], lane));
      const Lanes defender = unpack<card::Morale>(load(season.cards[season.defender_place(place)], lane));
      const Lanes news = load(season.reports[place], lane);
      const Lanes gap = where(was_drawn(news) | was_missed(news), all(0), hn::Abs(attacker - defender));
      const Lanes upset = only(hn::Xor(fared_worse_than(news, Fate::won), attacker < defender), all(1));
      const Lanes stronger = hn::Max(attacker, defender);
      const std::array<Lanes, 3> reaches = {tick_if(gap),
                                            tick_if(excess(gap * all(kSmallGapParts), stronger)),
                                            tick_if(excess(gap * all(kLargeGapParts), stronger))};
      for (std::size_t size = 0; size < reaches.size(); ++size) {
        uneven[size] += reaches[size];
        upsets[size] += reaches[size] & upset;
      }
    }
    for (std::size_t size = 0; size < uneven.size(); ++size) {
      store(counts.uneven[size], lane, uneven[size]);
      store(counts.upsets[size], lane, upsets[size]);
    }
  }
}

void score_upsets(const OwnCounts& counts, Scores& scores) {
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    Lanes wider = all(0), wider_upsets = all(0);
    for (int size = 2; size >= 0; --size) {
      const Lanes battles = load(counts.uneven[size], lane), upsets = load(counts.upsets[size], lane);
      add_to(scores.common_numerator(common::underdog_small_gap_rate + size), lane, upsets - wider_upsets);
      add_to(scores.common_denominator(common::underdog_small_gap_rate + size), lane, battles - wider);
      wider = battles;
      wider_upsets = upsets;
    }
    add_to(scores.common_numerator(common::underdog_win_rate), lane, wider_upsets);
    add_to(scores.common_denominator(common::underdog_win_rate), lane, wider);
  }
}

void count_break_points(const Season& season, OwnCounts& counts, Scores& scores) {
  count_break_points_of<false>(season, counts, scores);
}

void count_around_missed_games(const Season& season, OwnCounts& counts, Scores& scores) {
  count_break_points_of<true>(season, counts, scores);
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    Lanes idle = all(0);
    for (int seat = 0; seat < season.config.players; ++seat)
      count(idle, was_missed(load(season.reports[seat], lane)));
    store(counts.missed_rounds, lane, load(counts.missed_rounds, lane) + idle);
    // An odd one out was to meet the ghost.
    store(counts.missed_battles, lane, load(counts.missed_battles, lane) + hn::ShiftRight<1>(idle));
  }
}

void score_own_measures(const Config& config, const OwnCounts& counts, Scores& scores) {
  const int rounds = config.rounds();
  for (int lane = 0; lane < kBlock; lane += kLanes) {
    const Lanes battles = all(config.players / 2 * rounds) - load(counts.missed_battles, lane);
    const Lanes fought = all(config.players * rounds) - load(counts.missed_rounds, lane);
    add_measure(scores, core::attacker_win_rate, lane, load(counts.attacker_wins, lane), battles);
    add_measure(scores, core::draw_rate, lane, load(counts.draws, lane), battles);
    add_measure(scores, one_defeat_brittle_rate, lane, load(counts.brittle_after_one_defeat, lane),
                load(counts.after_one_defeat, lane));
    add_measure(scores, low_break_rate, lane, load(counts.low_breaks, lane), fought);
    add_to(scores.denominator(mean_break_point), lane, fought);
  }
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
