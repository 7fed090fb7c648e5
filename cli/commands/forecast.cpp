#include "analysis/forecast.hpp"

#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/position.hpp"
#include "experiments/record.hpp"
#include "io/csv_reader.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {

void forecast(const Registry& registry, const Arguments& arguments) {
  PositionRequest request{nullptr, arguments.played, arguments.encoding};
  if (arguments.standings) request.standings = registry.files(*arguments.standings, kLargestCsvMb);
  const TakenPosition position =
      take_up_position(registry, load_rules(registry, arguments.rules, arguments.overrides), request);
  const Rules& rules = position.rules;
  const Effort effort = arguments.effort_or(usual_effort(registry, {&rules, 1}));
  Output output(arguments, {&rules, 1}, "forecast", play_options(arguments.seed, effort),
                {"forecast.csv", kPositionName});
  if (arguments.standings) output.also_reads(*arguments.standings);

  ProgressBar bar;
  const Execution execution = bar.following(arguments.threads);
  const std::unique_ptr<const Campaign> campaign =
      registry.make_preparer(execution.sampling(arguments.seed))(rules);
  const Shape& shape = campaign->shape();
  const Forecast found =
      make_forecast(shape, survey_outlook(*campaign, arguments.seed, effort.campaigns, execution));

  Page page = forecast_page(position, shape, found, arguments.seed);
  const std::string written = output.write({{"forecast.csv", forecast_csv(shape, found, arguments.csv_style)},
                                            {kPositionName, position_file(rules)}},
                                           for_the_club(page));
  page.next = {"To see how many of the games to come are wasted", "run",
               (output.folder().path() / kPositionName).string()};
  Arguments shown = arguments;
  shown.overrides.clear();  // position.toml has them
  say(as_shown(page, shown, written));
}

}  // namespace wargauge::cli
