#include "cli/compare.hpp"

#include <fmt/format.h>

#include <set>

#include "cli/compare_summary.hpp"
#include "cli/layout.hpp"
#include "cli/output.hpp"
#include "cli/report/pages.hpp"
#include "cli/terminal.hpp"
#include "experiments/compare.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::string options_of(const Arguments& arguments, const Effort& effort, const std::vector<Axis>& across) {
  std::string text = play_options(arguments.seed, effort) + axis_options("--across", across);
  text += fmt::format(" --matters {}", arguments.matters.share);
  for (const auto& [measure, least] : arguments.matters.by_measure)
    text += fmt::format(" --matters {}={}", measure, least);
  return text + (arguments.no_control ? " --no-control" : "");
}

// What sets it apart from the baseline.
std::string describe(const Rules& baseline, const Rules& variant) {
  constexpr std::size_t kMostShown = 6;
  if (variant.system != baseline.system) return variant.description;
  std::vector<std::string> settings = differing_keys(baseline, variant);
  if (settings.empty()) return fmt::format("Its rules are the same as those of {}.", baseline.name);
  for (std::string& key : settings) key += " = " + to_toml(variant.value(key));
  return fmt::format("{} It has {}.", variant.description, listed_up_to(kMostShown, settings));
}

std::vector<std::string> notes_on(const std::vector<Rules>& variants, const Contest& contest) {
  std::set<std::string> found;
  for (const Rules& rules : variants) {
    if (rules.system != variants.front().system)
      found.insert(
          "these are different games, compared on the measures that they share; condition_after_loss is in "
          "different units for each");
    for (const std::string& key : differing_keys(variants.front(), rules)) {
      if (key.starts_with("measure."))
        found.insert(fmt::format("the variants differ in {}, so they are not measured alike", key));
    }
  }
  std::vector<std::string> all = contest.notes();
  all.insert(all.end(), found.begin(), found.end());
  return all;
}

}  // namespace

void compare(const Registry& registry, const Arguments& arguments) {
  std::vector<std::string> sources = arguments.rivals;
  sources.insert(sources.begin(), arguments.rules);
  const std::vector<Rules> variants = load_variants(registry, sources, arguments.overrides);
  Mistakes mistakes;
  const std::vector<Axis> across =
      make_axes(schema_to_vary(variants), arguments.axes, arguments.overrides, false, mistakes);
  mistakes.throw_if_any();
  const Effort effort = arguments.effort_or(usual_effort(registry, variants));
  Output output(arguments, variants, "compare", options_of(arguments, effort, across),
                {"compare.csv", "summary.csv"});
  output.also_reads(across);
  std::optional<ProgressBar> bar(std::in_place);
  const Contest contest(registry, variants, across,
                        {arguments.seed, arguments.threads, !arguments.no_control, arguments.matters});
  const std::vector<Comparison> comparisons = contest.play(effort, bar->follow());
  bar.reset();

  std::vector<std::string> keys(across.size());
  std::ranges::transform(across, keys.begin(), &Axis::key);
  std::vector<std::string> names;
  std::vector<std::string> descriptions;
  for (const Rules& rules : std::span(variants).subspan(1)) {
    names.push_back(rules.name);
    descriptions.push_back(describe(variants.front(), rules));
  }
  const std::string written =
      output.write({{"compare.csv", compare_csv(comparisons, keys, arguments.csv_style)},
                    {"summary.csv", summary_csv(comparisons, keys, arguments.csv_style)}},
                   [&] {
                     Page page = compare_page(comparisons, descriptions, arguments.seed);
                     page.notes = notes_on(variants, contest);
                     return page;
                   });
  const Contender& baseline = comparisons.front().variants.front();
  say(fmt::format(
      "{}{}\n{}\n{}{}{}\n{}{}",
      title(fmt::format("{} against {}", listed(names), baseline.name), arguments.overrides),
      played_in_words(baseline.shape, baseline.results.campaigns, arguments.seed, " each on the same luck"),
      notes(notes_on(variants, contest)), write_remedies(comparisons.front(), descriptions),
      across.empty() ? "" : write_robustness(comparisons), write_changes(comparisons.front()),
      write_legend(comparisons, arguments.matters), written));
}

}  // namespace wargauge::cli
