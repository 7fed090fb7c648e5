#include "cli/explain.hpp"

#include <fmt/format.h>

#include "cli/explain_summary.hpp"
#include "cli/layout.hpp"
#include "cli/output.hpp"
#include "cli/report/pages.hpp"
#include "cli/terminal.hpp"
#include "experiments/explain/explain_csv.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::vector<Quantity> quantities_for(const Stage& stage, const std::vector<std::string>& names) {
  if (names.empty()) return {usual_quantity(stage)};
  std::vector<Quantity> quantities;
  Mistakes mistakes;
  for (const std::string& name : names)
    mistakes.attempt("--measure " + name,
                     [&] { quantities.push_back(find_quantity(stage.shape.measures, name)); });
  mistakes.throw_if_any();
  return quantities;
}

template <class Play>
auto with_progress(const char* preparing, const Play& play) {
  ProgressBar bar(preparing);
  return play(bar.follow());
}

}  // namespace

void explain(const Registry& registry, const Arguments& arguments) {
  const Stage stage = waiting("Working out the battles", [&] {
    return Stage(registry, load_rules(registry, arguments.rules, arguments.overrides), arguments.seed,
                 arguments.threads);
  });
  const std::vector<Quantity> quantities = quantities_for(stage, arguments.shown);
  const int seat = arguments.player ? find_player(stage.shape, *arguments.player) : 0;
  const Effort effort = arguments.effort_or(stage.usual_effort());
  std::string options = play_options(arguments.seed, effort);
  if (arguments.player) options += " --player=" + shell_word(*arguments.player);
  for (const Quantity& quantity : quantities) options += " --measure " + quantity.measure.key;
  const Output output(arguments, {&stage.rules, 1}, "explain", options, {"explain.csv"});

  // This comes first because a script that fails in it can be replayed.
  const Blame blame = with_progress("Switching off each rule", [&](const Trial::Progress& progress) {
    return rank_causes(stage, quantities, effort, progress);
  });
  const BadNight night = with_progress("Forcing a first battle", [&](const Trial::Progress& progress) {
    return price_bad_night(stage, seat, effort, progress);
  });
  const std::string written =
      output.write({{"explain.csv", explain_csv(stage.shape, night, blame, arguments.csv_style)}},
                   [&] { return explain_page(stage, night, blame); });
  const std::string played =
      played_in_words(stage.shape, blame.campaigns, arguments.seed, " of each variant on the same luck");
  say(fmt::format("{}\n{}\n{}{}{}", heading(stage.rules, arguments, played), write_bad_night(stage, night),
                  write_blame(blame), paragraphs(explain_legend(stage)), written));
}

}  // namespace wargauge::cli
