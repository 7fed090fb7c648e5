// The page for each kind of result. An `add_` function adds what is slow to work out, and only a browser
// shows.
#pragma once

#include "analysis/fit/fit.hpp"
#include "analysis/forecast.hpp"
#include "analysis/sweep/digest.hpp"
#include "experiments/compare.hpp"
#include "experiments/explain/bad_night.hpp"
#include "experiments/explain/causes.hpp"
#include "experiments/exploit/exploit.hpp"
#include "experiments/find_campaign.hpp"
#include "experiments/other_ways.hpp"
#include "experiments/position.hpp"
#include "experiments/sweep/study.hpp"
#include "experiments/tune/search.hpp"
#include "report/page.hpp"
#include "sim/land_survey.hpp"

namespace wargauge {

// Its description, and how it differs from its system's defaults.
std::string rules_in_words(const Rules& rules);

// The trial is of the rules, and then any control. `baseline` is drawn beside them. The verdict is held
// against any other `ways`.
Page run_page(const Trial& trial, std::optional<double> precision = std::nullopt,
              const Batch* baseline = nullptr, std::span<const PlayedWay> ways = {});
// A telling campaign among those of the run.
void add_story(Page& page, const Batch& batch, const Execution& execution);
// Changes of hands and starting places, if the run has a map. With no survey, a place is kept for them.
void add_map(Page& page, const Batch& batch, const LandSurvey* survey);
// How the run's rules differ from a baseline's.
void add_baseline(Page& page, const Rules& baseline, const Rules& rules, const Comparison& comparison);

Page compare_page(const std::vector<Rules>& variants, const Comparer& comparer,
                  std::span<const Comparison> comparisons);

// `rules` are those that were swept, if they are known.
Page sweep_page(const SweepOutline& outline, const SweepDigest& digest, const std::vector<std::string>& shown,
                std::optional<Rules> rules);
void add_slices(Page& page, const SweepOutline& outline, const SweepDigest& digest,
                const std::vector<std::string>& shown, const Points& points);

// "A grid of 25 points, 1,000 campaigns each, seed 1."
std::string study_in_words(const Study& study);

// The most that the workbench will sweep.
struct SweepLimits {
  std::uint64_t points;
  std::uint64_t campaigns;

  bool allow(const Study& study) const;
};
Page too_long_page(const Study& study, const SweepLimits& limits);

// The trial's variants differ in `key`, which is `now` in the rules as written.
Page curve_page(const Trial& trial, const std::string& key, const Value& now,
                const std::vector<Quantity>& quantities);

Page explain_page(const ExplainSetup& setup, const BadNight& night, const Blame& blame);
Page tune_page(const Shape& shape, const Edits& edits, const std::vector<Goal>& goals,
               const TuneOptions& options, const Tuning& tuning);
Page forecast_page(const TakenPosition& position, const Shape& shape, const Forecast& forecast,
                   std::uint64_t seed);
// The same for a report, in which how the table was read goes among the assumptions.
Page for_the_club(Page page);
Page exploit_page(const Rules& rules, const std::vector<TriedChoice>& choices, const ExploitOptions& options,
                  const Exploits& exploits);
Page fit_page(const std::string& log, const Fit& fit);
Page battle_page(const Rules& rules, const BattleReport& report);
Page battle_story_page(const Rules& rules, const BattleQuery& query, const BattleReport& report);

// A campaign, and why it is the one shown.
struct ChosenCampaign {
  std::uint64_t number = 0;
  std::string reason;
  std::optional<int> measure = {};  // the place of one to mark in it: see SumIndex
};

ChosenCampaign chosen_for(const Measure& measure, const TellingCampaign& found);
ChosenCampaign chosen_by_number(std::uint64_t number);
// The one among the first `most` that best shows the measure; failing that, the first. If any
// fails, it is the first that does.
ChosenCampaign choose_campaign(const Campaign& campaign, std::uint64_t seed, const Quantity& quantity,
                               std::uint64_t most, const Execution& execution);

// How a campaign was won and lost, in a few lines. It has no conclusion if the story has no standings.
Answer turning_points(const Shape& shape, const Story& story);

// Failing a measure, or anyone that it singles out, it is on the longest losing run that counts as a spiral.
Spotlight find_spotlight(const Shape& shape, const Story& story, std::optional<int> measure);

// Its whole story, which has a `failure` if its script fails.
Page replay_page(const Rules& rules, const Campaign& campaign, std::uint64_t seed,
                 const ChosenCampaign& chosen);
// The same for a browser: with all that draws it, and its words cut to a size that a page can hold.
Section story_section(const Campaign& campaign, std::uint64_t seed, const ChosenCampaign& chosen,
                      const Execution& execution);

}  // namespace wargauge
