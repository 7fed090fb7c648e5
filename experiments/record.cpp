#include "experiments/record.hpp"

#include <fmt/format.h>

#include "experiments/write_rules.hpp"
#include "io/text.hpp"

namespace wargauge {

std::string_view version() { return WARGAUGE_VERSION; }

std::vector<OutputFile> record_files(std::span<const Rules> variants, std::string_view command,
                                     std::string_view options) {
  std::vector<OutputFile> files;
  std::string names;
  for (const Rules& rules : variants) {
    files.push_back({files.empty() ? "resolved.toml" : fmt::format("resolved-{}.toml", files.size() + 1),
                     write_rules(rules)});
    names += ' ' + files.back().name;
  }
  files.push_back(
      {"repeat.txt",
       fmt::format(
           "# Made by wargauge {}. This command, given in this folder, repeats it:\nwargauge {}{} {}\n",
           version(), command, names, options)});
  return files;
}

std::string play_options(std::uint64_t seed, const Effort& effort) {
  return effort.precision ? fmt::format("--seed {} --precision {}", seed, *effort.precision)
                          : fmt::format("--seed {} --campaigns {}", seed, effort.campaigns);
}

std::string axis_options(std::string_view option, const std::vector<Axis>& axes) {
  std::string text;
  for (const Axis& axis : axes)
    text += fmt::format(" {} {}", option, shell_word(axis.key() + '=' + axis.span()));
  return text;
}

}  // namespace wargauge
