#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/compare.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {
namespace {

std::string options_of(const Arguments& arguments, const Effort& effort, const std::vector<Axis>& across) {
  std::string text = play_options(arguments.seed, effort) + axis_options("--across", across);
  text += fmt::format(" --matters {}", arguments.matters.share);
  for (const auto& [measure, least] : arguments.matters.by_measure)
    text += " --matters " + shell_word(fmt::format("{}={}", measure, least));
  return text + (arguments.no_control ? " --no-control" : "");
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
                {"compare.csv", "summary.csv", "verdict.csv"});
  output.also_reads(across);
  ProgressBar bar;
  const Comparer::Options options{arguments.seed, arguments.threads, !arguments.no_control,
                                  arguments.matters};
  const Comparer comparer(registry, variants, across, options, bar.following(arguments.threads));
  const std::vector<Comparison> comparisons = comparer.play(effort);

  std::vector<std::string> keys(across.size());
  std::ranges::transform(across, keys.begin(), &Axis::key);
  const Page page = compare_page(variants, comparer, comparisons);
  const std::string written = output.write(comparison_files(comparisons, keys, arguments.csv_style), page);
  say(as_shown(page, arguments, written));
}

}  // namespace wargauge::cli
