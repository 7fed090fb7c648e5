#include "cli/run.hpp"

#include <fmt/format.h>

#include "cli/layout.hpp"
#include "cli/output.hpp"
#include "cli/report/pages.hpp"
#include "cli/summary.hpp"
#include "cli/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::string run_footnotes(const Rules& rules, const Trial& trial, const Arguments& arguments) {
  const Shape& shape = trial.variants().front().batch.shape();
  std::string text = "Each ± is a 95% interval. ";
  if (trial.variants().size() == 1 && control_of(rules)) {
    text +=
        "Luck alone makes streaks and leaders; without the control, these figures do not say how much the "
        "rules add.";
  } else if (trial.variants().size() > 1) {
    text += shape.control;
  }
  text = paragraph(text) + paragraph(shape.assumptions);
  if (const std::optional<double> wanted = arguments.effort.precision) {
    const WidestRate widest = widest_rate(trial.variants());
    text += paragraph(fmt::format("{} ±{}. The slowest to settle was {} in {}, at ±{:.2g}.",
                                  widest.half_width <= *wanted ? "Every rate with any cases is within"
                                  : shape.sampled_battles > 0
                                      ? "The limit on " + shape.sample_key + " came before"
                                      : "The limit on campaigns came before",
                                  *wanted, widest.measure, widest.variant, widest.half_width));
  }
  if (trial.campaigns() > kProfiledCampaigns) {
    text += fmt::format("rounds.csv comes from the first {} campaigns.\n", with_commas(kProfiledCampaigns));
  }
  return text;
}

Trial play(const Registry& registry, const std::vector<Rules>& variants, const Effort& effort,
           const Arguments& arguments) {
  ProgressBar bar;
  Trial trial(registry, variants, {arguments.seed, arguments.threads});
  trial.play(effort, bar.follow());
  return trial;
}

}  // namespace

void run(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides);
  const std::vector<Rules> variants = arguments.no_control ? std::vector{rules} : with_control(rules);
  const Effort effort = arguments.effort_or(usual_effort(registry, variants));
  const std::string options =
      play_options(arguments.seed, effort) + (arguments.no_control ? " --no-control" : "");
  const Output output(arguments, {&rules, 1}, "run", options, {"summary.csv", "rounds.csv", "seats.csv"});
  const Trial trial = play(registry, variants, effort, arguments);
  const Batch& batch = trial.variants().front().batch;
  const std::string written = output.write(
      {{"summary.csv", summary_csv(trial.variants(), arguments.csv_style)},
       {"rounds.csv", rounds_csv(trial.variants(), arguments.csv_style)},
       {"seats.csv", seats_csv(trial.variants(), arguments.csv_style)}},
      [&] {
        Page page = run_page(rules, batch, variants.size() > 1 ? &trial.variants()[1].batch : nullptr);
        add_story(page, batch);
        return page;
      });
  const std::string played = played_in_words(batch.shape(), trial.campaigns(), arguments.seed);
  std::string no_control = batch.shape().no_control;
  if (no_control.empty() && !control_of(rules)) no_control = "This system has no control.";
  if (!no_control.empty()) no_control = paragraph(no_control) + '\n';
  say(fmt::format("{}\n{}{}\n{}{}", heading(rules, arguments, played), no_control,
                  write_summary(trial.variants(), rules.has_roster()), run_footnotes(rules, trial, arguments),
                  written));
}

}  // namespace wargauge::cli
