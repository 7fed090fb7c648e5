// Who is likely to win from a pasted table of standings, as the command `forecast` has it.

#include "analysis/forecast.hpp"

#include "experiments/position.hpp"
#include "experiments/record.hpp"
#include "io/csv_reader.hpp"
#include "report/html.hpp"
#include "report/pages.hpp"
#include "workbench/job.hpp"

namespace wargauge::workbench {

void answer_forecast(const Job& job) {
  constexpr const char* kPasted = "The table";
  const std::uint64_t seed = job.options.seed;
  PositionRequest request;
  if (!trim(job.request.standings).empty())
    request.standings = addressed_to(
        Audience::workbench, files_in_memory({{kPasted, job.request.standings}}))(kPasted, kLargestCsvMb);
  if (job.request.rounds_played)
    request.played = static_cast<int>(std::min<std::uint64_t>(*job.request.rounds_played, kMaxRounds));
  Loaded loaded = job.load(job.request.rules);
  const TakenPosition position = take_up_position(job.registry, loaded.rules, request);
  const Rules& rules = loaded.rules = position.rules;
  loaded.check_to_play();

  const std::unique_ptr<const Campaign> campaign = job.prepare(rules);
  const Shape& shape = campaign->shape();
  const Effort effort = usual_effort(job.registry, {&rules, 1});
  const std::vector<std::uint64_t> stops = growing_stops(effort.campaigns, 4);
  for (const std::uint64_t stop : {stops.front(), stops.back()}) {
    const Execution execution = stop == stops.back() ? job.telling_progress() : job.execution;
    const Forecast found = make_forecast(shape, survey_outlook(*campaign, seed, stop, execution));
    if (!job.is_heard()) continue;
    Message message{forecast_page(position, shape, found, seed)};
    if (stop == stops.back()) {
      Page report = for_the_club(*message.page);
      report.rules = {rules_in_words(rules)};
      message.files = {{"forecast.csv", forecast_csv(shape, found, job.csv_style())},
                       {kPositionName, position_file(rules, Carry::all)},
                       {kReportName, write_report(std::move(report),
                                                  record_files({&rules, 1}, "forecast",
                                                               play_options(seed, effort), Carry::all))}};
    }
    message.page->sections.push_back({"The assumptions", {{"", message.page->assumptions}}});
    job.send(message);
  }
}

}  // namespace wargauge::workbench
