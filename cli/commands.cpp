#include "cli/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/output.hpp"
#include "cli/summary.hpp"
#include "cli/terminal.hpp"
#include "experiments/find_campaign.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

Rules load(const Registry& registry, const Arguments& arguments) {
  return load_rules(registry, arguments.rules, arguments.overrides);
}

std::string notes(const Rules& rules) {
  std::string text;
  for (const std::string& note : inactive_settings(rules)) text += paragraph(fmt::format("Note: {}.", note));
  return text;
}

std::string title(const Rules& rules, const Arguments& arguments) {
  return arguments.overrides.empty()
             ? rules.name
             : fmt::format("{} with {}", rules.name, fmt::join(arguments.overrides, ", "));
}

std::string run_footnotes(const Trial& trial, const Arguments& arguments) {
  std::string text = "Each ± is a 95% interval. ";
  if (trial.variants().size() > 1) {
    text +=
        "The control is the same campaigns with nothing carried over between battles: what luck and skill "
        "alone would do.";
  } else if (arguments.no_control) {
    text +=
        "Luck alone makes streaks and leaders; without the control, these figures do not say how much the "
        "rules add.";
  } else {
    text += "This system has no control.";
  }
  text = paragraph(text) + paragraph(trial.variants().front().batch.shape().assumptions);
  if (const std::optional<double> wanted = arguments.effort.precision) {
    const WidestRate widest = widest_rate(trial.variants());
    text += paragraph(fmt::format("{} ±{}. The slowest to settle was {} in {}, at ±{:.2g}.",
                                  widest.half_width <= *wanted ? "Every rate with any cases is within"
                                                               : "The limit on campaigns came before",
                                  *wanted, widest.measure, widest.variant, widest.half_width));
  }
  if (trial.campaigns() > kProfiledCampaigns) {
    text += fmt::format("rounds.csv comes from the first {} campaigns.\n", with_commas(kProfiledCampaigns));
  }
  return text;
}

Trial play(const Registry& registry, const std::vector<Rules>& variants, const Arguments& arguments) {
  ProgressBar bar;
  Trial trial(registry, variants, {arguments.seed, arguments.threads});
  bar.start();
  trial.play(arguments.effort,
             [&bar](std::uint64_t done, std::uint64_t expected) { bar.show(done, expected); });
  return trial;
}

void run(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load(registry, arguments);
  std::vector<Rules> variants = {rules};
  if (const std::optional<Rules> control = control_of(rules); control && !arguments.no_control) {
    variants.push_back(*control);
  }

  const Effort& effort = arguments.effort;
  const std::string options = fmt::format("--seed {} {}{}", arguments.seed,
                                          effort.precision ? fmt::format("--precision {}", *effort.precision)
                                                           : fmt::format("--campaigns {}", effort.campaigns),
                                          arguments.no_control ? " --no-control" : "");
  const Output output(arguments, rules, "run", options, {"summary.csv", "rounds.csv", "seats.csv"});
  const Trial trial = play(registry, variants, arguments);
  const std::string written =
      output.write({{"summary.csv", summary_csv(trial.variants(), arguments.csv_style)},
                    {"rounds.csv", rounds_csv(trial.variants(), arguments.csv_style)},
                    {"seats.csv", seats_csv(trial.variants(), arguments.csv_style)}});
  fmt::print("{}\n{}; {}, seed {}.\n{}\n{}\n{}{}", bold(title(rules, arguments)),
             trial.variants().front().batch.shape().setting,
             count_of(static_cast<std::int64_t>(trial.campaigns()), "campaign"), arguments.seed, notes(rules),
             write_summary(trial.variants(), rules.has_roster()), run_footnotes(trial, arguments), written);
}

int measure_index(const Shape& shape, const std::string& name) {
  const auto found = std::ranges::find(shape.measures, folded(name), &Measure::key);
  if (found != shape.measures.end()) return static_cast<int>(found - shape.measures.begin());
  std::vector<std::string> keys;
  keys.reserve(shape.measures.size());
  for (const Measure& measure : shape.measures) keys.push_back(measure.key);
  throw InputError(
      fmt::format("--find: unknown measure {}. The nearest is {}", name, nearest(folded(name), keys)));
}

void replay(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load(registry, arguments);
  const std::unique_ptr<const Campaign> campaign = registry.find(rules.system)->prepare(rules);
  std::uint64_t number = arguments.campaign;
  std::string reason;
  if (arguments.find) {
    const int index = measure_index(campaign->shape(), *arguments.find);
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
  fmt::print("{}\n{}; campaign {}, seed {}.\n{}{}\n{}", bold(title(rules, arguments)),
             campaign->shape().setting, number, arguments.seed, notes(rules), reason,
             campaign->narrate(arguments.seed, number));
}

void battle(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load(registry, arguments);
  const BattleReport report = registry.find(rules.system)->report_battles(rules);
  std::vector<Sheet> sheets = {report.summary};
  if (arguments.table && !report.outcomes) {
    throw InputError("--table: this battle model has no table of outcomes");
  }
  if (arguments.table) sheets.push_back(*report.outcomes);

  std::vector<std::string> names;
  names.reserve(sheets.size());
  for (const Sheet& sheet : sheets) names.push_back(sheet.file);
  const Output output(arguments, rules, "battle",
                      fmt::format("--seed {}{}", arguments.seed, arguments.table ? " --table" : ""), names);
  std::vector<OutputFile> files;
  files.reserve(sheets.size());
  for (const Sheet& sheet : sheets) files.push_back({sheet.file, sheet_csv(sheet, arguments.csv_style)});
  fmt::print("{}\nBattles between equal players.\n{}\n{}\n{}", bold(title(rules, arguments)), notes(rules),
             report.text, output.write(std::move(files)));
}

void show_rules(const Registry& registry, const Arguments& arguments) {
  if (arguments.rules.empty()) {
    for (const auto& [name, text] : registry.rule_files) {
      fmt::print("{:20} {}\n", name, load_rules(registry, name).description);
    }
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

void execute(const Registry& registry, const Arguments& arguments) {
  switch (arguments.command) {
    case Command::rules:
      return show_rules(registry, arguments);
    case Command::run:
      return run(registry, arguments);
    case Command::replay:
      return replay(registry, arguments);
    case Command::battle:
      return battle(registry, arguments);
  }
}

}  // namespace wargauge::cli
