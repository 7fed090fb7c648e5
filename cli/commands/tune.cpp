#include <fmt/format.h>

#include <climits>

#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/tune/search.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {
namespace {

std::string options_of(const Arguments& arguments, const Effort& effort, const std::vector<Axis>& axes,
                       const std::vector<Goal>& goals) {
  std::string text = play_options(arguments.seed, effort) + axis_options("--vary", axes);
  for (const Goal& goal : goals) text += " --goal " + shell_word(goal.text());
  return arguments.most_changes > 0 ? fmt::format("{} --max-changes {}", text, arguments.most_changes) : text;
}

std::vector<OutputFile> files_of(const Edits& edits, const std::vector<Goal>& goals, const Tuning& tuning,
                                 CsvStyle style) {
  std::vector<OutputFile> files = {{"tune.csv", tune_csv(edits, goals, tuning, style)}};
  if (!tuning.winners.empty())
    files.push_back({"tuned.toml", tuned_rules(edits, goals, tuning.attempts[tuning.winners.front()].edit)});
  if (tuning.effects) files.push_back({"compare.csv", compare_csv({&*tuning.effects, 1}, {}, style)});
  return files;
}

}  // namespace

int tune(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides);
  const std::vector<Axis> axes = axes_to_tune(rules, arguments.axes, arguments.overrides);
  const Edits as_written(rules, axes);
  ProgressBar bar;
  const Execution execution = bar.following(arguments.threads);
  Trial pilot(registry, {rules}, arguments.seed, execution);
  const Shape shape = pilot.variants().front().batch.shape();
  const std::vector<Goal> goals = read_goals(all_quantities(shape), arguments.goals);
  const Effort effort = arguments.effort_or(usual_effort(registry, {&rules, 1}));
  Output output(arguments, {&rules, 1}, "tune", options_of(arguments, effort, axes, goals),
                {"tune.csv", "tuned.toml", "compare.csv"});
  output.also_reads(axes);

  // A precision is turned into the campaigns, and the sample of battles, that the rules as written need for
  // it.
  if (effort.precision) pilot.play(effort);
  const Edits edits(pilot.rules().front(), axes);
  const TuneOptions options{
      arguments.seed, arguments.threads, effort.precision ? pilot.campaigns() : effort.campaigns,
      changes_within_limit(edits, arguments.most_changes > 0 ? arguments.most_changes : INT_MAX)};
  const Tuning tuning = search_edits(registry, edits, goals, options, execution);

  Page page = tune_page(shape, edits, goals, options, tuning);
  const std::string written = output.write(files_of(as_written, goals, tuning, arguments.csv_style), page);
  if (!tuning.winners.empty())
    page.next = {"To see how it plays", "run", (output.folder().path() / "tuned.toml").string()};
  say(as_shown(page, arguments, written));
  return tuning.winners.empty() ? 1 : 0;
}

}  // namespace wargauge::cli
