#include "cli/commands/commands.hpp"

#include <fmt/format.h>

#include "cli/terminal/draw.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"

namespace wargauge::cli {

void show_rules(const Registry& registry, const Arguments& arguments) {
  if (arguments.rules.empty()) {
    std::vector<Cells> rows = {{"Built in"}};
    for (const auto& [name, text] : registry.rule_files)
      rows.push_back({name, load_rules(registry, name).description});
    say(draw(Table{rows}));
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

}  // namespace wargauge::cli
