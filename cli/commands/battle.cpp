#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/terminal/draw.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {
namespace {

struct OfferedTopic {
  const CampaignSystem& system;
  BattleTopic topic;
};

// That of the rules' own system, if it has one of this name.
OfferedTopic find_topic(const Registry& registry, const Rules& rules, const std::string& name) {
  std::vector<const CampaignSystem*> systems = {registry.find(rules.system)};
  for (const auto& system : registry.systems) systems.push_back(system.get());
  for (const CampaignSystem* system : systems) {
    for (const BattleTopic& topic : system->battle_topics()) {
      if (topic.name == name) return {*system, topic};
    }
  }
  return {*systems.front(), {}};  // the odds
}

BattleReport fight_battles(const CampaignSystem& system, const Rules& rules, BattleQuery query, int threads) {
  ProgressBar bar;
  query.sampling.for_each = bar.counting_battles(for_each_on(threads));
  return system.report_battles(rules, query);
}

}  // namespace

void show_battles(const Registry& registry, const Arguments& arguments) {
  const Rules rules = load_rules(registry, arguments.rules, arguments.overrides, Studies::taken);
  BattleQuery query = arguments.query;
  query.sampling.seed = arguments.seed;
  const auto [system, topic] = find_topic(registry, rules, query.subject);
  if (topic.kind == BattleTopic::Kind::listing)
    return say(system.report_battles({.system = system.name(), .schema = system.schema()}, query).text);
  if (system.name() != rules.system ||
      (topic.requirement && rules.value(topic.requirement->key) != topic.requirement->value))
    throw InputError(fmt::format("--{} needs {}", topic.name, topic.advice));
  if (topic.kind == BattleTopic::Kind::story)
    return say(draw(battle_story_page(rules, query, fight_battles(system, rules, query, arguments.threads)),
                    arguments.overrides));

  std::vector<std::string> names = {(topic.name.empty() ? "battle" : topic.name) + ".csv"};
  if (arguments.table) names.emplace_back("table.csv");
  const Output output(arguments, {&rules, 1}, "battle",
                      fmt::format("--seed {}{}{}", arguments.seed, arguments.table ? " --table" : "",
                                  topic.name.empty() ? "" : " --" + topic.name),
                      names);
  const BattleReport report = fight_battles(system, rules, query, arguments.threads);
  if (arguments.table && !report.outcomes)
    throw InputError("--table: this battle model has no table of outcomes");
  std::vector<OutputFile> files;
  const auto add = [&](const Sheet& sheet) {
    files.push_back({sheet.file, sheet_csv(sheet, arguments.csv_style)});
  };
  std::ranges::for_each(report.sheets, add);
  if (arguments.table) add(*report.outcomes);
  const Page page = battle_page(rules, report);
  const std::string written = output.write(files, page);
  say(draw(page, arguments.overrides) + written);
}

}  // namespace wargauge::cli
