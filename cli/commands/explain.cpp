#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/explain/causes.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/values.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {
namespace {

std::vector<Quantity> quantities_for(const ExplainSetup& setup, const std::vector<std::string>& names) {
  if (names.empty()) return usual_quantities(setup);
  std::vector<Quantity> quantities;
  Mistakes mistakes;
  for (const std::string& name : names)
    mistakes.attempt("--measure " + name,
                     [&] { quantities.push_back(find_quantity(all_quantities(setup.shape), name)); });
  mistakes.throw_if_any();
  return quantities;
}

}  // namespace

void explain(const Registry& registry, const Arguments& arguments) {
  ProgressBar bar;
  const ExplainSetup setup(registry, load_rules(registry, arguments.rules, arguments.overrides),
                           arguments.seed, bar.following(arguments.threads));
  const std::vector<Quantity> quantities = quantities_for(setup, arguments.shown);
  const int seat = arguments.player ? find_player(setup.shape, *arguments.player) : 0;
  const Effort effort = arguments.effort_or(setup.usual_effort());
  const bool shortlists = arguments.shortlist || (!arguments.gives_effort() && setup.usually_shortlists());
  std::string options = play_options(arguments.seed, effort) + (shortlists ? " --shortlist" : "");
  if (arguments.player) options += " --player=" + shell_word(*arguments.player);
  for (const Quantity& quantity : quantities) options += " --measure " + quantity.measure.key;
  const Output output(arguments, {&setup.rules, 1}, "explain", options, {"explain.csv"});

  // This comes first because a script that fails in it can be replayed.
  bar.label("Switching off each rule");
  const Blame blame = shortlists ? shortlist_causes(setup, quantities, effort.campaigns)
                                 : rank_causes(setup, quantities, effort);
  bar.label("Forcing a first battle");
  const BadNight night = price_bad_night(setup, seat, effort);

  const Page page = explain_page(setup, night, blame);
  const std::string written =
      output.write({{"explain.csv", explain_csv(setup.shape, night, blame, arguments.csv_style)}}, page);
  say(as_shown(page, arguments, written));
}

}  // namespace wargauge::cli
