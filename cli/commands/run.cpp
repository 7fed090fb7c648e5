#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/terminal/draw.hpp"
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
  const std::string options =
      play_options(arguments.seed, effort) + (arguments.no_control ? " --no-control" : "");
  const Output output(arguments, {&rules, 1}, "run", options, {"summary.csv", "rounds.csv", "seats.csv"});
  ProgressBar bar;
  const Execution execution = bar.following(arguments.threads);
  Trial trial(registry, variants, arguments.seed, execution, true);
  trial.play(effort);

  const Page page = run_page(trial, effort.precision);
  const std::string written =
      output.write({{"summary.csv", summary_csv(trial.variants(), arguments.csv_style)},
                    {"rounds.csv", rounds_csv(trial.variants(), arguments.csv_style)},
                    {"seats.csv", seats_csv(trial.variants(), arguments.csv_style)}},
                   page, [&](Page& report) { add_story(report, trial.variants().front().batch, execution); });
  const std::string sample =
      trial.campaigns() > kProfiledCampaigns
          ? fmt::format("rounds.csv comes from the first {} campaigns.\n", with_commas(kProfiledCampaigns))
          : "";
  say(draw(page, arguments.overrides) + sample + written);
}

}  // namespace wargauge::cli
