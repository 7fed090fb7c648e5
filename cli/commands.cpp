#include "cli/commands.hpp"

#include <fmt/format.h>

#include "cli/battle.hpp"
#include "cli/compare.hpp"
#include "cli/explain.hpp"
#include "cli/fit.hpp"
#include "cli/layout.hpp"
#include "cli/output.hpp"
#include "cli/report/marks.hpp"
#include "cli/report/pages.hpp"
#include "cli/serve/server.hpp"
#include "cli/summary.hpp"
#include "cli/sweep.hpp"
#include "cli/terminal.hpp"
#include "cli/tune.hpp"
#include "experiments/find_campaign.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/values.hpp"
#include "experiments/write_rules.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

Rules load(const Registry& registry, const Arguments& arguments) {
  return load_rules(registry, arguments.rules, arguments.overrides);
}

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
  bar.start();
  trial.play(effort, [&bar](std::uint64_t done, std::uint64_t expected) { bar.show(done, expected); });
  return trial;
}

void run(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load(registry, arguments);
  std::vector<Rules> variants = {rules};
  if (const std::optional<Rules> control = control_of(rules); control && !arguments.no_control) {
    variants.push_back(*control);
  }

  const Effort effort = arguments.gives_effort() ? arguments.effort : usual_effort(registry, variants);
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
  fmt::print("{}\n{}{}\n{}{}", heading(rules, arguments, played), no_control,
             write_summary(trial.variants(), rules.has_roster()), run_footnotes(rules, trial, arguments),
             written);
}

void replay(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides, Studies::taken);
  const std::unique_ptr<const Campaign> campaign =
      registry.make_preparer({arguments.seed, for_each_on(arguments.threads)})(rules);
  std::uint64_t number = arguments.campaign;
  std::string reason;
  if (arguments.find) {
    const int index = find_measure(campaign->shape().measures, *arguments.find);
    const Measure& measure = campaign->shape().measures[index];
    const std::optional<TellingCampaign> found = find_campaign(*campaign, arguments.seed, index);
    if (!found) {
      throw std::runtime_error(
          fmt::format("none of the first {} campaigns shows {}", with_commas(kLongestSearch), measure.key));
    }
    number = found->number;
    reason = paragraph(fmt::format(
        "Of the first {} campaigns, none is more extreme than this for {} ({}). {}",
        with_commas(found->searched), measure.key,
        measure.kind == MeasureKind::rate ? fmt::format("{} of {}", found->numerator, found->denominator)
                                          : fmt::format("{:.3g}", found->numerator / found->denominator),
        measure.sentence));
  }
  const std::string played =
      fmt::format("{}; campaign {}, seed {}.", campaign->shape().setting, number, arguments.seed);
  fmt::print("{}{}\n", heading(rules, arguments, played), reason);
  try {
    fmt::print("{}", campaign->narrate(arguments.seed, number));
  } catch (const BrokenStory& story) {
    fmt::print("{}", story.so_far);
    std::fflush(stdout);
    throw;
  }
}

void show_rules(const Registry& registry, const Arguments& arguments) {
  if (arguments.rules.empty()) {
    std::vector<Cells> rows = {{"Built in"}};
    for (const auto& [name, text] : registry.rule_files)
      rows.push_back({name, load_rules(registry, name).description});
    fmt::print("{}", table(rows, ""));
    fmt::print("\nFor a file to edit: wargauge rules NAME > club.toml\n");
    return;
  }
  Rules rules = load(registry, arguments);
  if (registry.rule_files.contains(rules.name)) {  // an edited copy should not pass for the built-in
    rules.name.clear();
    rules.description.clear();
  }
  fmt::print("{}", arguments.reference
                       ? write_reference(rules, registry.find(rules.system)->prepare(rules)->shape())
                       : write_rules(rules));
}

}  // namespace

int execute(const Registry& registry, const Arguments& arguments) {
  switch (arguments.command) {
    case Command::rules:
      show_rules(registry, arguments);
      break;
    case Command::run:
      run(registry, arguments);
      break;
    case Command::compare:
      compare(registry, arguments);
      break;
    case Command::sweep:
      return sweep(registry, arguments);
    case Command::export_sweep:
      export_sweep(registry, arguments);
      break;
    case Command::explain:
      explain(registry, arguments);
      break;
    case Command::tune:
      return tune(registry, arguments);
    case Command::replay:
      replay(registry, arguments);
      break;
    case Command::battle:
      show_battles(registry, arguments);
      break;
    case Command::serve:
      serve(registry, arguments);
      break;
    case Command::fit:
      fit(registry, arguments);
      break;
  }
  return 0;
}

}  // namespace wargauge::cli
