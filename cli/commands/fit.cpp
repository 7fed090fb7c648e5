#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/commands/output.hpp"
#include "cli/terminal/draw.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/fitted_rules.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/write_rules.hpp"
#include "io/csv_reader.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "report/pages.hpp"

namespace wargauge::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kUsualSystem = "hott";

constexpr const char* kDoubtGoesOn =
    "A run of fitted.toml draws the skills afresh for each campaign, so its chances allow for the doubt "
    "about them.";

// A log grows every week, so a copy goes with the results. It is not called .csv: a spreadsheet would run any
// formulas in it.
constexpr const char* kLogCopy = "resolved-log.txt";

// How to name the rules from any folder.
std::string address_of(const Rules& rules) {
  return rules.files.empty() ? folded(rules.source) : fs::absolute(rules.source).lexically_normal().string();
}

std::vector<OutputFile> record_of(const Arguments& arguments, const Rules& base) {
  const std::optional<double> prior = arguments.fit.prior_sd;
  std::string command = fmt::format("fit {} --prior-sd {}", kLogCopy, prior ? fmt::to_string(*prior) : kNone);
  if (!arguments.fit.attacker_edge) command += " --no-attacker-edge";
  const LogColumns& columns = arguments.log_columns;
  const auto both = [](const std::array<std::string, 2>& names) {
    return shell_word(names[0] + ',' + names[1]);
  };
  if (columns.players) command += " --players " + both(*columns.players);
  if (columns.result) command += " --result " + shell_word(*columns.result);
  if (columns.scores) command += " --scores " + both(*columns.scores);
  if (!arguments.encoding.empty()) command += " --encoding " + shell_word(arguments.encoding);
  if (!arguments.rules.empty()) command += " --rules " + shell_word(address_of(base));
  return {{kLogCopy, read_input(arguments.log, kLargestCsvMb)}, repeat_file(command)};
}

// For the report, if the fitted file extends one of the user's own.
std::vector<OutputFile> whole_rules(const Registry& registry, const Rules& base, const FittedRules& fitted) {
  if (base.files.empty()) return {};
  std::vector<RuleFile> files = read_rule_files(registry, base.source);
  files.push_back(parse_rule_file("fitted.toml", fitted.text));
  Mistakes unheeded;  // they are named when it is played
  return {{"fitted.toml", write_rules(load_rules(registry, files, {}, {}, unheeded), Carry::all)}};
}

}  // namespace

void fit(const Registry& registry, const Arguments& arguments) {
  const Rules base = load_rules(registry, arguments.rules.empty() ? kUsualSystem : arguments.rules);
  std::vector<OutputFile> record = record_of(arguments, base);
  const OutputFolder folder(arguments.out.value_or("results/fit-" + fs::path(arguments.log).stem().string()));
  std::vector<fs::path> inputs = input_files(base);
  inputs.emplace_back(arguments.log);
  for (const char* name : {"fit.csv", "fitted.toml", kReportName}) folder.check_target(name, inputs);
  for (const OutputFile& file : record) {
    if (!folder.holds(file)) folder.check_target(file.name, inputs);
  }

  const Fit found = waiting("Fitting the games", [&] {
    return fit_games(read_game_log_by(arguments.log, arguments.log_columns, arguments.encoding),
                     arguments.fit, arguments.threads);
  });
  // Unlike `extends`, `system` may stand below another file's first lines.
  const std::string first_line =
      arguments.rules.empty() ? "system = " + to_toml(base.system) : "extends = " + to_toml(address_of(base));
  const FittedRules rules = fitted_rules(registry, base, first_line, found);
  PendingFiles pending(folder);
  record.insert(record.begin(), {"fitted.toml", rules.text});  // the report ends with it
  Page page = fit_page(arguments.log, found);
  if (rules.doubts_skills) page.assumptions.emplace_back(kDoubtGoesOn);
  const std::string written =
      publish(pending, {{"fit.csv", fit_csv(found, arguments.csv_style)}},
              {folder, record, arguments, {inputs}, whole_rules(registry, base, rules)}, page);
  say(fmt::format("{}\nTo play {} with these figures: wargauge run {}\n{}{}", draw(page), base.name,
                  shell_word((folder.path() / "fitted.toml").string()), notes(rules.notes), written));
}

}  // namespace wargauge::cli
