#include "cli/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "cli/interrupts.hpp"
#include "cli/layout.hpp"
#include "cli/terminal.hpp"
#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/sweep/journal.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::string usual_folder(const Arguments& arguments, const Rules& rules, const std::string& command) {
  std::string name =
      rules.files.empty() ? folded(arguments.rules) : std::filesystem::path(arguments.rules).stem().string();
  std::ranges::replace(name, '/', '-');
  // A journal stays in its folder, so sweeps of different keys are kept apart.
  constexpr std::size_t kMostNamed = 3;
  const std::size_t varied = arguments.command == Command::sweep ? arguments.axes.size() : 0;
  for (std::size_t i = 0; i < std::min(varied, kMostNamed); ++i) name += '-' + arguments.axes[i].key;
  if (varied > kMostNamed) name += fmt::format("-and-{}-more", varied - kMostNamed);
  return fmt::format("results/{}-{}", command, name);
}

// Those in the folder whose names are ones that some command writes.
std::vector<std::string> results_in(const std::filesystem::path& folder) {
  const std::set<std::string> known = {
      "summary.csv", "rounds.csv",    "seats.csv",    "battle.csv",       "table.csv",   "compare.csv",
      "sweep.csv",   "points.csv",    "effects.csv",  "sensitivity.csv",  "skipped.csv", "fit.csv",
      "fitted.toml", "worth.csv",     "matchups.csv", "house.csv",        "explain.csv", "tune.csv",
      "tuned.toml",  "resolved.toml", "resolved.lua", "resolved-log.txt", kReportName};
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const bool is_numbered = name.starts_with("resolved-") &&
                             parse_number(entry.path().stem().string().substr(9)) &&
                             known.contains("resolved" + entry.path().extension().string());
    if (is_numbered || known.contains(name)) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

// Version 1.0.0 left no list of its files, so they are known only by their names.
std::vector<std::string> unlisted_results(const std::filesystem::path& folder) {
  std::string repeat;
  std::getline(std::ifstream(folder / "repeat.txt"), repeat, '\0');
  if (exists(folder / kSetListName) || !repeat.starts_with("# Made by wargauge")) return {};
  std::vector<std::string> names = results_in(folder);
  if (repeat.find(" --table") == std::string::npos) std::erase(names, "table.csv");  // a designer's own
  return names;
}

std::string written_in_words(const Destination& to, const std::vector<std::string>& names,
                             const Cleared& cleared) {
  const std::filesystem::path& folder = to.folder.path();
  std::string text = fmt::format("Written to {}: {}\n", folder.string(), fmt::join(names, ", "));
  if (!cleared.removed.empty())
    text += fmt::format("Removed, as an earlier command's: {}\n", fmt::join(cleared.removed, ", "));
  if (!cleared.moved.empty()) {
    text += fmt::format("Moved to {}, as not from this command: {}\n", cleared.moved_to.string(),
                        fmt::join(cleared.moved, ", "));
  }
  std::vector<std::string> others = results_in(folder);
  std::erase_if(others, [&names](const std::string& name) { return std::ranges::count(names, name) > 0; });
  const bool uses_journal =
      to.arguments.command == Command::sweep || to.arguments.command == Command::export_sweep;
  if (!uses_journal && exists(folder / kJournalName)) others.emplace_back(kJournalName);
  if (!others.empty())
    text += fmt::format("Also there, but not from this command: {}\n", fmt::join(others, ", "));
  return text;
}

}  // namespace

Output::Output(const Arguments& arguments, std::span<const Rules> variants, const std::string& command,
               const std::string& options, const std::vector<std::string>& names)
    : folder_(arguments.out.value_or(usual_folder(arguments, variants.front(), command))),
      record_(record_files(variants, command, options)),
      leftovers_{{}, names},
      arguments_(arguments) {
  for (const Rules& rules : variants) {
    std::ranges::copy(input_files(rules), std::back_inserter(leftovers_.needed));
    rules_in_words_.push_back(rules_in_words(rules));
    for (const std::string& name : names) folder_.check_target(name, input_files(rules));
    if (arguments.report) folder_.check_target(kReportName, input_files(rules));
    // A sweep that carries on keeps the record that it began with, which an earlier version may have worded.
    const bool carries_on =
        arguments.command == Command::sweep && !arguments.replace && exists(folder_.path() / kJournalName);
    if (!carries_on) check_record(record_, rules);
  }
}

void Output::check_record(const std::vector<OutputFile>& record, const Rules& rules) const {
  for (const OutputFile& file : record) {
    if (!folder_.holds(file)) folder_.check_target(file.name, input_files(rules));
  }
}

void Output::also_reads(const std::vector<Axis>& axes) {
  for (const Axis& axis : axes) {
    for (std::uint64_t level = 0; axis.kind() == ValueKind::path && level < axis.levels(); ++level)
      leftovers_.needed.emplace_back(to_text(axis.at(level)));
  }
}

std::string Output::write(const std::vector<OutputFile>& files, const DrawPage& draw) const {
  const ProgressBar bar("Writing the files");
  PendingFiles pending(folder_);
  return publish(pending, files, {folder_, record_, arguments_, leftovers_}, [&] {
    Page page = draw();
    page.rules = rules_in_words_;
    return page;
  });
}

std::string heading(const Rules& rules, const Arguments& arguments, const std::string& line) {
  return title(rules.name, arguments.overrides) + line + '\n' + notes(inactive_settings(rules));
}

std::string publish(PendingFiles& files, const std::vector<OutputFile>& more, Destination to,
                    const DrawPage& draw) {
  for (OutputFile& file : to.record) {
    if (to.arguments.csv_style == CsvStyle::semicolon && file.name == "repeat.txt")
      file.text = std::string(trim(file.text)) + " --csv-style semicolon\n";
  }
  const std::string report = to.arguments.report ? write_report(draw(), to.record) : "";
  to.leftovers.misleading.emplace_back(kReportName);
  std::ranges::copy(unlisted_results(to.folder.path()), std::back_inserter(to.leftovers.misleading));
  std::vector<std::string> names;
  Cleared cleared;
  without_interruption([&] {
    for (const OutputFile& file : more) files.append(file.name, file.text);
    for (const OutputFile& file : to.record) files.append(file.name, file.text);
    names = files.names();
    if (to.arguments.report) files.append(*names.insert(names.begin(), kReportName), report);
    cleared = publish_set(files, to.leftovers);
  });
  return written_in_words(to, names, cleared);
}

}  // namespace wargauge::cli
