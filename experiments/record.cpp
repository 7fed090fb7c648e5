#include "experiments/record.hpp"

#include <fmt/format.h>

#include "experiments/write_rules.hpp"

namespace wargauge {

std::string_view version() { return WARGAUGE_VERSION; }

std::vector<OutputFile> record_files(const Rules& rules, std::string_view command, std::string_view options) {
  return {{"resolved.toml", write_rules(rules)},
          {"repeat.txt", fmt::format("# Made by wargauge {}. This command, given in this folder, repeats "
                                     "it:\nwargauge {} resolved.toml {}\n",
                                     version(), command, options)}};
}

}  // namespace wargauge
