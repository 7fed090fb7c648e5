#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/fields.hpp"

namespace wargauge {

constexpr const char* kOwnTopic = "Your own";  // of a measure that the designer has defined

enum class MeasureKind {
  rate,   // a share of cases, from 0 to 1
  count,  // events per campaign
  mean,   // any other average
};

// What is known of an average before any play. Intervals stay within it, and leave room for a kind of
// campaign that the sample has missed.
struct Possible {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  double jump = 0;  // how far one odd campaign may lie from the rest, if that is more than the average itself

  static Possible never() { return {0, 0}; }
  static Possible between(double low, double high) { return {low, high, high - low}; }
};

// The sum of a numerator over all campaigns, divided by the sum of a denominator.
struct Measure {
  std::string key;
  std::string topic;
  MeasureKind kind = MeasureKind::rate;
  std::string sentence;
  Possible possible = {};  // for a mean; the other kinds imply their own, unless it is `never`
};

// A system's words for the things that every system has.
struct Vocabulary {
  std::string round;        // "season"
  std::string fought;       // unused: sentences are made with `round`
  std::string condition;    // "morale"
  std::string holdings;     // "provinces"
  std::string out;          // "landless"
  std::string rounds = {};  // if that is not `round` and an s
};

struct Thresholds {
  int brittle = 0;  // condition at or below this is brittle
  int spiral = 0;   // this many losses running are a spiral
};

// The `measure.*` parameters. `what` names the amount that `brittle` is a threshold of.
Fields<Thresholds> threshold_fields(int usual_brittle, int highest, const std::string& what);

// Positions in every system's list of measures. Its own follow, from `core::kCount`.
namespace core {
enum Index {
  brittle_rate,
  repeat_loss_rate,
  condition_after_loss,
  spiral_rate,
  top_after_opening_win,
  top_after_opening_loss,
  leader_holds_rate,
  comeback_rate,
  lead_changes,
  final_gini,
  elimination_rate,
  eliminated_at_end_rate,
  any_elimination_rate,
  idle_rate,
  attacker_win_rate,
  draw_rate,
  rounds,
  cut_short_rate,
  kCount
};
}  // namespace core

std::vector<Measure> core_measures(const Vocabulary& words, const Thresholds& thresholds);

// More that is measured of every system. In a list of measures these come after its own.
namespace common {
enum Index {
  win_after_opening_win,
  win_after_opening_loss,
  decided_round,
  quit_rate,      // a system adds only to its numerator: the players who leave
  hopeless_rate,  // from here on, all but the last come from the first campaigns only
  underdog_win_rate,
  underdog_small_gap_rate,
  underdog_medium_gap_rate,
  underdog_large_gap_rate,
  kListed,
  // The rest serve only the verdict. See splicer.hpp.
  spliced_repeat_loss_rate = kListed,
  spliced_after_opening_win,
  spliced_after_opening_loss,
  placed_after_opening_win,  // the wins that real campaigns' last holdings alone would give
  placed_after_opening_loss,
  last_standing_rate,  // of the campaigns that end with anyone out, those in which at most one is not
  unsure_of_hope,      // no ratio: the games that may not be hopeless, and those that may be too
  repeat_battle_loss_rate,
  kCount
};
}  // namespace common

// Costly figures come from this many campaigns at most.
constexpr std::uint64_t kProfiledCampaigns = 65536;

// A gap in strength is small up to a tenth of the stronger side's, and large past a third.
constexpr int kSmallGapParts = 10;
constexpr int kLargeGapParts = 3;

// Those that are listed. `strength` is what the weaker side has less of.
std::vector<Measure> common_measures(const Vocabulary& words, const std::string& strength);

// What is measured for each seat, per campaign. Version 1.0.0 had the first `kCount`.
namespace seat {
enum Index { top_rate, elimination_rate, final_holdings, kCount, win_rate = kCount, kAll };
}  // namespace seat

std::vector<Measure> seat_measures(const Vocabulary& words);

}  // namespace wargauge
