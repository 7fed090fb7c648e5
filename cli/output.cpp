#include "cli/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/interrupts.hpp"
#include "cli/layout.hpp"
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

std::string written_in_words(const OutputFolder& folder, const std::vector<std::string>& names) {
  std::string text = fmt::format("Written to {}: {}\n", folder.path().string(), fmt::join(names, ", "));

  std::vector<std::string> older = {"summary.csv",  "rounds.csv",      "seats.csv",   "battle.csv",
                                    "table.csv",    "compare.csv",     "sweep.csv",   "points.csv",
                                    "effects.csv",  "sensitivity.csv", "skipped.csv", "fit.csv",
                                    "matchups.csv", "worth.csv",       "house.csv",   "explain.csv",
                                    "tune.csv",     "tuned.toml",      kReportName};
  std::erase_if(older, [&](const std::string& name) {
    return std::ranges::count(names, name) > 0 || !exists(folder.path() / name);
  });
  if (!older.empty()) {
    text += fmt::format("Also there, but not from this command: {}\n", fmt::join(older, ", "));
  }
  return text;
}

}  // namespace

Output::Output(const Arguments& arguments, std::span<const Rules> variants, const std::string& command,
               const std::string& options, const std::vector<std::string>& names)
    : folder_(arguments.out.value_or(usual_folder(arguments, variants.front(), command))),
      record_(record_files(variants, command, options)),
      arguments_(arguments) {
  for (const Rules& rules : variants) {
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

std::string Output::write(const std::vector<OutputFile>& files, const DrawPage& draw) const {
  PendingFiles pending(folder_);
  return publish(pending, files, {folder_, record_, arguments_}, [&] {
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
  without_interruption([&] {
    for (const OutputFile& file : more) files.append(file.name, file.text);
    for (const OutputFile& file : to.record) files.append(file.name, file.text);
    files.publish();
    if (to.arguments.report) remove(to.folder.path() / kReportName);  // it is of earlier results
  });
  std::vector<std::string> names = files.names();
  if (to.arguments.report) {
    const std::string report = write_report(draw(), to.record);
    without_interruption([&] {
      PendingFiles pending(to.folder);
      pending.append(kReportName, report);
      pending.publish();
    });
    names.insert(names.begin(), kReportName);
  }
  return written_in_words(to.folder, names);
}

}  // namespace wargauge::cli
