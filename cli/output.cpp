#include "cli/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/interrupts.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/record.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

std::string usual_folder(const Arguments& arguments, const Rules& rules, const std::string& command) {
  std::string name =
      rules.files.empty() ? folded(arguments.rules) : std::filesystem::path(arguments.rules).stem().string();
  std::ranges::replace(name, '/', '-');
  return fmt::format("results/{}-{}", command, name);
}

}  // namespace

Output::Output(const Arguments& arguments, const Rules& rules, const std::string& command,
               std::string options, const std::vector<std::string>& names)
    : folder_(arguments.out.value_or(usual_folder(arguments, rules, command))) {
  if (arguments.csv_style == CsvStyle::semicolon) options += " --csv-style semicolon";
  record_ = record_files(rules, command, options);
  for (const std::string& name : names) folder_.check_target(name, input_files(rules));
  for (const OutputFile& file : record_) {
    if (!folder_.holds(file)) folder_.check_target(file.name, input_files(rules));
  }
}

std::string Output::write(std::vector<OutputFile> files) const {
  files.insert(files.end(), record_.begin(), record_.end());
  without_interruption([&] { folder_.write(files); });
  std::vector<std::string> names(files.size());
  std::ranges::transform(files, names.begin(), &OutputFile::name);
  std::string text = fmt::format("Written to {}: {}\n", folder_.path().string(), fmt::join(names, ", "));

  std::vector<std::string> older = {"summary.csv", "rounds.csv", "seats.csv", "battle.csv", "table.csv"};
  std::erase_if(older, [&](const std::string& name) {
    return std::ranges::count(names, name) > 0 || !exists(folder_.path() / name);
  });
  if (!older.empty()) {
    text += fmt::format("Also there, but not from this command: {}\n", fmt::join(older, ", "));
  }
  return text;
}

}  // namespace wargauge::cli
