#include "sim/measures.hpp"

#include <fmt/format.h>

#include "sim/block.hpp"

namespace wargauge {

Fields<Thresholds> threshold_fields(int usual_brittle, int highest, const std::string& what) {
  Fields<Thresholds> fields;
  fields
      .whole(&Thresholds::brittle, "measure.brittle", usual_brittle, {0, static_cast<double>(highest)},
             fmt::format("{} at or below this counts as brittle. It changes the measures, not play.", what))
      .has_role(ParameterRole::threshold);
  fields
      .whole(&Thresholds::spiral, "measure.spiral", 3, {1, kMaxRounds},
             "This many losses running count as a spiral. It changes the measures, not play.")
      .has_role(ParameterRole::threshold);
  return fields;
}

std::vector<Measure> core_measures(const Vocabulary& words, const Thresholds& thresholds) {
  using enum MeasureKind;
  using fmt::format;
  const auto& [round, fought, condition, holdings, out] = words;
  return {
      {"brittle_rate", "Spirals", rate,
       format("How often a player fights with {} of {} or less.", condition, thresholds.brittle)},
      {"repeat_loss_rate", "Spirals", rate, "How often a loss is followed by another."},
      {"condition_after_loss",
       "Spirals",
       mean,
       format("Average {} going into the fight after a loss.", condition),
       {0, kMaxAmount}},
      {"spiral_rate", "Spirals", rate,
       format("How often a {} completes a losing run of {}.", fought, thresholds.spiral)},
      {"top_after_opening_win", "Snowballing", rate,
       format("Chance of finishing top after winning the first {}.", fought)},
      {"top_after_opening_loss", "Snowballing", rate,
       format("Chance of finishing top after losing the first {}.", fought)},
      {"leader_holds_rate", "Snowballing", rate, "Chance that a leader at halfway finishes top."},
      {"comeback_rate", "Snowballing", rate, "Chance of getting back to average from below it at halfway."},
      {"lead_changes", "Snowballing", count, "Times that the outright lead changes hands in a campaign."},
      {"final_gini",
       "Snowballing",
       mean,
       format("How unevenly {} end up shared (0 is evenly).", holdings),
       {0, 1}},
      {"elimination_rate", "Elimination", rate, format("Share of players who are {} at some point.", out)},
      {"eliminated_at_end_rate", "Elimination", rate, format("Share of players who finish {}.", out)},
      {"any_elimination_rate", "Elimination", rate,
       format("Share of campaigns in which anyone is ever {}.", out)},
      {"idle_rate", "Elimination", rate, format("How often a player has no battle in a {}.", round)},
      {"attacker_win_rate", "Shape", rate, "Share of battles that the attacker wins."},
      {"draw_rate", "Shape", rate, "Share of battles that are drawn."},
      {"rounds", "Shape", mean, format("Length of a campaign, in {}s.", round), {1, kMaxRounds}},
      {"cut_short_rate", "Shape", rate,
       format("Share of campaigns stopped at the limit of {} {}s.", kMaxRounds, round)},
  };
}

std::vector<Measure> seat_measures(const Vocabulary& words) {
  using enum MeasureKind;
  return {
      {"top_rate", "Seats", rate, "Chance of finishing top, alone or tied."},
      {"elimination_rate", "Seats", rate, fmt::format("Chance of being {} at some point.", words.out)},
      {"final_holdings", "Seats", mean, fmt::format("Average {} at the end.", words.holdings)},
  };
}

}  // namespace wargauge
