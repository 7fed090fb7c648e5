#include "cli/commands/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "analysis/sweep/digest.hpp"
#include "cli/terminal/draw.hpp"
#include "cli/terminal/process.hpp"
#include "cli/terminal/terminal.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "experiments/sweep/journal.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"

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

// What each command of version 1.0.0 may have written, besides its record and report.
const std::map<std::string, std::vector<std::string>>& results_by_command() {
  static const std::map<std::string, std::vector<std::string>> names = {
      {"run", {"summary.csv", "rounds.csv", "seats.csv"}},
      {"compare", {"compare.csv", "summary.csv"}},
      {"sweep", {kSweepFiles.begin(), kSweepFiles.end()}},
      {"explain", {"explain.csv"}},
      {"tune", {"tune.csv", "tuned.toml", "compare.csv"}},
      {"battle", {"battle.csv", "table.csv", "matchups.csv", "worth.csv", "house.csv"}},
      {"fit", {"fit.csv", "fitted.toml"}}};
  return names;
}

// Version 1.0.0 left no list of its files, so they are known only from the command in repeat.txt.
std::vector<std::string> unlisted_results(const std::filesystem::path& folder) {
  std::ifstream repeat(folder / kRepeatName);
  std::string line;
  if (exists(folder / kSetListName) || !std::getline(repeat, line) || !line.starts_with("# Made by wargauge"))
    return {};
  std::getline(repeat, line);
  const std::vector<std::string> words = split_at(line, ' ');
  if (words.size() < 2 || !results_by_command().contains(words[1])) return {};
  std::vector<std::string> names = results_by_command().at(words[1]);
  if (std::ranges::count(words, "--table") == 0) std::erase(names, "table.csv");  // a designer's own
  for (const std::string& word : words) {
    if (!word.starts_with("resolved")) continue;
    names.insert(names.end(), {word, std::filesystem::path(word).replace_extension(".lua").string()});
  }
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
  std::set<std::string> others;
  for (const auto& [command, results] : results_by_command()) others.insert(results.begin(), results.end());
  std::erase_if(others, [&](const std::string& name) {
    return std::ranges::count(names, name) > 0 || !exists(folder / name);
  });
  const bool uses_journal =
      to.arguments.command == Command::sweep || to.arguments.command == Command::export_sweep;
  if (!uses_journal && exists(folder / kJournalName)) others.insert(kJournalName);
  if (!others.empty())
    text += fmt::format("Also there, but not from this command: {}\n", fmt::join(others, ", "));
  return text;
}

std::vector<OutputFile> record_for_report(const Destination& to) {
  if (to.whole_rules.empty()) return to.record;
  std::vector<OutputFile> files = to.whole_rules;
  std::erase_if(files, [](const OutputFile& file) { return file.name == kRepeatName; });
  std::ranges::copy_if(to.record, std::back_inserter(files),
                       [](const OutputFile& file) { return file.name == kRepeatName; });
  return files;
}

}  // namespace

Output::Output(const Arguments& arguments, std::span<const Rules> variants, const std::string& command,
               const std::string& options, const std::vector<std::string>& names)
    : folder_(arguments.out.value_or(usual_folder(arguments, variants.front(), command))),
      record_(record_files(variants, command, options)),
      whole_rules_(arguments.report ? record_files(variants, command, options, Carry::all) : record_),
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

std::string Output::write(const std::vector<OutputFile>& files, Page page,
                          const Illustrate& illustrate) const {
  const ProgressBar bar("Writing the files");
  for (const OutputFile& file : files) folder_.check_target(file.name, leftovers_.needed);
  PendingFiles pending(folder_);
  page.rules = rules_in_words_;
  return publish(pending, files, {folder_, record_, arguments_, leftovers_, whole_rules_}, std::move(page),
                 illustrate);
}

std::string as_shown(const Page& page, const Arguments& arguments, const std::string& written) {
  const std::optional<std::size_t> height = output_height();
  if (!height) return draw(page, arguments.overrides) + written;
  std::string fitted;
  for (const std::string& line : split_at(trim(written), '\n')) fitted += paragraph(line);
  return arguments.all ? draw(page, arguments.overrides) + fitted
                       : draw_briefly(page, arguments.overrides, fitted, *height);
}

std::string publish(PendingFiles& files, const std::vector<OutputFile>& more, Destination to, Page page,
                    const Illustrate& illustrate) {
  for (OutputFile& file : to.record) {
    if (to.arguments.csv_style == CsvStyle::semicolon && file.name == kRepeatName)
      file.text = std::string(trim(file.text)) + " --csv-style semicolon\n";
  }
  if (to.arguments.report && illustrate) illustrate(page);
  const std::string report = to.arguments.report ? write_report(std::move(page), record_for_report(to)) : "";
  to.leftovers.reusable = {"table.csv", "tuned.toml", "fitted.toml", "sharp.toml", kPositionName};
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
