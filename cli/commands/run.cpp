#include <fmt/format.h>

#include "analysis/territories.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {

void run(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides);
  const std::vector<Rules> variants = arguments.no_control ? std::vector{rules} : with_control(rules);
  const Effort effort = arguments.effort_or(usual_effort(registry, variants));
  const std::string options = play_options(arguments.seed, effort) +
                              (arguments.no_control ? " --no-control" : "") +
                              (arguments.as_written ? " --as-written" : "");
  const Output output(arguments, {&rules, 1}, "run", options,
                      {"summary.csv", "rounds.csv", "seats.csv", "verdict.csv", "territories.csv"});
  ProgressBar bar;
  const Execution execution = bar.following(arguments.threads);
  Trial trial(registry, variants, arguments.seed, execution, Depth::rounds);
  trial.play(effort);

  const Batch& batch = trial.variants().front().batch;
  const LandSurvey survey = batch.survey();
  const std::vector<PlayedWay> ways =
      arguments.as_written ? std::vector<PlayedWay>() : play_other_ways(registry, trial, execution);
  Page page = run_page(trial, effort.precision, nullptr, ways);
  add_map(page, batch, &survey);
  if (trial.campaigns() > kProfiledCampaigns)
    page.legend += fmt::format(
        " rounds.csv, the weaker side's wins and what happens {} come from the first {} campaigns, and "
        "hopeless games from no more than that.",
        kByLuck, with_commas(kProfiledCampaigns));
  const std::array<Comparison, 1> verdict = {{{{}, {summarise_variant(rules.name, trial.played())}}}};
  std::vector<OutputFile> files = {{"summary.csv", summary_csv(trial.variants(), arguments.csv_style)},
                                   {"rounds.csv", rounds_csv(trial.variants(), arguments.csv_style)},
                                   {"seats.csv", seats_csv(trial.variants(), arguments.csv_style)},
                                   {"verdict.csv", verdict_csv(verdict, {}, arguments.csv_style)}};
  if (!batch.shape().map.empty())
    files.push_back(
        {"territories.csv", territories_csv(rules.name, batch.shape(), survey, arguments.csv_style)});
  const std::string written =
      output.write(files, page, [&](Page& report) { add_story(report, batch, execution); });
  say(as_shown(page, arguments, written));
}

}  // namespace wargauge::cli
