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
  const auto& [round, fought, condition, holdings, out, plural] = words;
  const std::string rounds = plural.empty() ? round + 's' : plural;
  return {
      {"brittle_rate", "Spirals", rate,
       fmt::format("How often a player fights with {} of {} or less.", condition, thresholds.brittle)},
      {"repeat_loss_rate", "Spirals", rate,
       fmt::format("How often a lost {} is followed by another. Idle ones are passed over.", round)},
      {"condition_after_loss",
       "Spirals",
       mean,
       fmt::format("Average {} going into the fight after a loss.", condition),
       {0, kMaxAmount}},
      {"spiral_rate", "Spirals", rate,
       fmt::format("How often a player who fights in a {} completes a losing run of {}.", round,
                   thresholds.spiral)},
      {"top_after_opening_win", "Snowballing", rate,
       fmt::format("Chance of finishing top after winning the first {} fought.", round)},
      {"top_after_opening_loss", "Snowballing", rate,
       fmt::format("Chance of finishing top after losing the first {} fought.", round)},
      {"leader_holds_rate", "Snowballing", rate, "Chance that a leader at halfway finishes top."},
      {"comeback_rate", "Snowballing", rate, "Chance of getting back to average from below it at halfway."},
      {"lead_changes", "Snowballing", count, "Times that the outright lead changes hands in a campaign."},
      {"final_gini",
       "Snowballing",
       mean,
       fmt::format("How unevenly the players end up sharing {} (0 is evenly).", holdings),
       {0, 1}},
      {"elimination_rate", "Elimination", rate,
       fmt::format("Share of players who are {} at some point.", out)},
      {"eliminated_at_end_rate", "Elimination", rate, fmt::format("Share of players who finish {}.", out)},
      {"any_elimination_rate", "Elimination", rate,
       fmt::format("Share of campaigns in which anyone is ever {}.", out)},
      {"idle_rate", "Elimination", rate, fmt::format("How often a player has no battle in a {}.", round)},
      {"attacker_win_rate", "Shape", rate, "Share of battles that the attacker wins."},
      {"draw_rate", "Shape", rate, "Share of battles that are drawn."},
      {"rounds", "Shape", mean, fmt::format("Length of a campaign, in {}.", rounds), {1, kMaxRounds}},
      {"cut_short_rate", "Shape", rate,
       fmt::format("Share of campaigns stopped at the limit of {} {}.", kMaxRounds, rounds)},
  };
}

std::vector<Measure> common_measures(const Vocabulary& words, const std::string& strength) {
  using enum MeasureKind;
  const auto underdog = [&strength](const char* key, const char* gap) {
    return Measure{
        key, "Upsets", rate,
        fmt::format("How often the side that is {}behind in {} wins, draws aside.", gap, strength)};
  };
  return {
      {"win_after_opening_win", "Winning", rate,
       fmt::format("Chance of winning the campaign after winning the first {} fought.", words.round)},
      {"win_after_opening_loss", "Winning", rate,
       fmt::format("Chance of winning the campaign after losing the first {} fought.", words.round)},
      {"decided_round", "Wasted evenings", mean,
       fmt::format(
           "The {} from whose end the winner leads alone until the finish; the last, if there is none.",
           words.round)},
      {"quit_rate", "Wasted evenings", rate, "Share of players who leave for good."},
      {"hopeless_rate", "Wasted evenings", rate,
       "Share of players' games that are begun with no real hope. That is under a tenth of an even chance of "
       "winning the campaign."},
      underdog("underdog_win_rate", ""),
      underdog("underdog_small_gap_rate", "up to a tenth "),
      underdog("underdog_medium_gap_rate", "a tenth to a third "),
      underdog("underdog_large_gap_rate", "over a third "),
  };
}

std::vector<Measure> seat_measures(const Vocabulary& words) {
  using enum MeasureKind;
  return {
      {"top_rate", "Seats", rate, "Chance of finishing top, alone or tied."},
      {"elimination_rate", "Seats", rate, fmt::format("Chance of being {} at some point.", words.out)},
      {"final_holdings", "Seats", mean, fmt::format("Average {} at the end.", words.holdings)},
      {"win_rate", "Seats", rate, "Chance of winning the campaign, with ties shared."},
  };
}

}  // namespace wargauge
