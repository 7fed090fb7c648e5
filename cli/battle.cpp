#include "cli/battle.hpp"

#include <fmt/format.h>

#include "cli/layout.hpp"
#include "cli/output.hpp"
#include "cli/report/pages.hpp"
#include "cli/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "io/input_error.hpp"
#include "models/battle/field/facts_file.hpp"

namespace wargauge::cli {
namespace {

using Topic = BattleQuery::Topic;

bool is_in_the_field(const Rules& rules) {
  return rules.schema->find("battle.model") != nullptr && rules.value("battle.model") == Value("field");
}

// The option that asks for it, which also names any file.
std::string word_for(Topic topic) {
  return topic == Topic::story ? "narrate" : topic == Topic::worth ? "worth" : "house";
}

// Known beforehand, so that a folder is checked before any battle is played.
std::vector<std::string> files_to_come(const Rules& rules, const Arguments& arguments) {
  if (arguments.query.topic != Topic::odds) return {word_for(arguments.query.topic) + ".csv"};
  std::vector<std::string> names = {"battle.csv"};
  if (is_in_the_field(rules)) names.emplace_back("matchups.csv");
  if (arguments.table) names.emplace_back("table.csv");
  return names;
}

BattleReport fight_battles(const CampaignSystem& system, const Rules& rules, const Arguments& arguments) {
  ProgressBar bar;
  BattleQuery query = arguments.query;
  query.sampling = {arguments.seed, bar.counting_battles(for_each_on(arguments.threads))};
  return system.report_battles(rules, query);
}

}  // namespace

void show_battles(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides, Studies::taken);
  if (arguments.facts) return say(field::built_in_facts());
  const BattleQuery& query = arguments.query;
  if (query.topic != Topic::odds && !is_in_the_field(rules)) {
    throw InputError(
        fmt::format("--{} needs battles that are played out on a board. Use hott/field, or add --set "
                    "battle.model=field to HOTT rules",
                    word_for(query.topic)));
  }
  const CampaignSystem& system = *registry.find(rules.system);
  if (query.topic == Topic::story) {
    return say(fmt::format(
        "{}\n{}", heading(rules, arguments, fmt::format("Battle {}, seed {}.", query.battle, arguments.seed)),
        fight_battles(system, rules, arguments).text));
  }

  const Output output(arguments, {&rules, 1}, "battle",
                      fmt::format("--seed {}{}{}", arguments.seed, arguments.table ? " --table" : "",
                                  query.topic == Topic::odds ? "" : " --" + word_for(query.topic)),
                      files_to_come(rules, arguments));
  const BattleReport report = fight_battles(system, rules, arguments);
  if (arguments.table && !report.outcomes)
    throw InputError("--table: this battle model has no table of outcomes");
  std::string text = report.text;
  if (is_in_the_field(rules) && query.topic == Topic::odds)
    text += '\n' + paragraph(
                       "--narrate tells one battle on a board, --worth says what each troop type is "
                       "worth, and --house what each house rule does.");
  std::vector<OutputFile> files;
  const auto add = [&](const Sheet& sheet) {
    files.push_back({sheet.file, sheet_csv(sheet, arguments.csv_style)});
  };
  std::ranges::for_each(report.sheets, add);
  if (arguments.table) add(*report.outcomes);
  say(fmt::format("{}\n{}\n{}", heading(rules, arguments, "Battles between equal players."), text,
                  output.write(files, [&] { return battle_page(rules, report); })));
}

}  // namespace wargauge::cli
