#include "cli/commands/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/terminal/draw.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

// A built-in that declares its own keys is given as it was written, with its comments.
std::string without_description(std::string_view text) {
  std::vector<std::string> lines = split_at(text, '\n');
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("description = "); });
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace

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
  if (rules.files.empty() && !rules.schema->own_sections.empty() && arguments.overrides.empty() &&
      !arguments.reference)
    return say(without_description(registry.rule_files.at(folded(arguments.rules))));
  if (registry.rule_files.contains(rules.name)) {  // an edited copy should not pass for the built-in
    rules.name.clear();
    rules.description.clear();
  }
  say(arguments.reference ? write_reference(rules, registry.find(rules.system)->prepare(rules)->shape())
                          : write_rules(rules));
}

}  // namespace wargauge::cli
