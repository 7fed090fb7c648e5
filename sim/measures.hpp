#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "sim/fields.hpp"

namespace wargauge {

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

  static Possible between(double low, double high) { return {low, high, high - low}; }
};

// The sum of a numerator over all campaigns, divided by the sum of a denominator.
struct Measure {
  std::string key;
  std::string topic;
  MeasureKind kind = MeasureKind::rate;
  std::string sentence;
  Possible possible = {};  // for a mean; the other kinds imply their own
};

// A system's words for the things that every system has.
struct Vocabulary {
  std::string round;      // "season"
  std::string fought;     // a round in which the player has a battle
  std::string condition;  // "morale"
  std::string holdings;   // "provinces"
  std::string out;        // "landless"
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

// What is measured for each seat, per campaign.
namespace seat {
enum Index { top_rate, elimination_rate, final_holdings, kCount };
}  // namespace seat

std::vector<Measure> seat_measures(const Vocabulary& words);

}  // namespace wargauge
