#include "experiments/record.hpp"

#include <fmt/format.h>

#include "experiments/write_rules.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// A script is the rules themselves, and is soon edited. So it goes with the results, and the rules name the
// copy.
std::vector<OutputFile> take_copies(Rules& rules, const std::string& stem) {
  std::vector<OutputFile> copies;
  for (auto& [key, setting] : rules.settings) {
    const Parameter& parameter = *rules.schema->find(key);
    const std::filesystem::path path = to_text(setting.value);
    if (!parameter.is_fixed || parameter.kind != ValueKind::path || path.empty()) continue;
    copies.push_back({stem + ".lua", read_input(path, 1)});
    setting.value = copies.back().name;
  }
  return copies;
}

}  // namespace

std::string_view version() { return WARGAUGE_VERSION; }

std::vector<OutputFile> record_files(std::span<const Rules> variants, std::string_view command,
                                     std::string_view options) {
  std::vector<OutputFile> files;
  std::string names;
  for (std::size_t number = 1; number <= variants.size(); ++number) {
    Rules rules = variants[number - 1];
    const std::string stem = number == 1 ? "resolved" : fmt::format("resolved-{}", number);
    const std::vector<OutputFile> copies = take_copies(rules, stem);
    files.push_back({stem + ".toml", write_rules(rules)});
    files.insert(files.end(), copies.begin(), copies.end());
    names += ' ' + stem + ".toml";
  }
  files.push_back(repeat_file(fmt::format("{}{} {}", command, names, options)));
  return files;
}

Rules beside_record(Rules rules) {
  take_copies(rules, "resolved");
  return rules;
}

OutputFile repeat_file(std::string_view arguments) {
  return {"repeat.txt",
          fmt::format("# Made by wargauge {}. This command, given in this folder, repeats it:\nwargauge {}\n",
                      version(), arguments)};
}

std::string play_options(std::uint64_t seed, const Effort& effort) {
  return effort.precision ? fmt::format("--seed {} --precision {}", seed, *effort.precision)
                          : fmt::format("--seed {} --campaigns {}", seed, effort.campaigns);
}

std::string axis_options(std::string_view option, const std::vector<Axis>& axes) {
  std::string text;
  for (const Axis& axis : axes)
    text += fmt::format(" {} {}", option, shell_word(axis.key() + '=' + axis.span_in_a_line()));
  return text;
}

}  // namespace wargauge
