#include "cli/commands.hpp"

#include <fmt/format.h>

#include "cli/battle.hpp"
#include "cli/compare.hpp"
#include "cli/explain.hpp"
#include "cli/export.hpp"
#include "cli/fit.hpp"
#include "cli/layout.hpp"
#include "cli/replay.hpp"
#include "cli/run.hpp"
#include "cli/serve/server.hpp"
#include "cli/sweep.hpp"
#include "cli/terminal.hpp"
#include "cli/tune.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"

namespace wargauge::cli {
namespace {

void show_rules(const Registry& registry, const Arguments& arguments) {
  if (arguments.rules.empty()) {
    std::vector<Cells> rows = {{"Built in"}};
    for (const auto& [name, text] : registry.rule_files)
      rows.push_back({name, load_rules(registry, name).description});
    say(table(rows, ""));
    say("\nFor a file to edit: wargauge rules NAME > club.toml\n");
    return;
  }
  Rules rules = load_rules(registry, arguments.rules, arguments.overrides);
  if (registry.rule_files.contains(rules.name)) {  // an edited copy should not pass for the built-in
    rules.name.clear();
    rules.description.clear();
  }
  say(arguments.reference ? write_reference(rules, registry.find(rules.system)->prepare(rules)->shape())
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
