#include "experiments/record.hpp"

#include <fmt/format.h>

#include "experiments/write_rules.hpp"
#include "io/text.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge {
namespace {

// A script is the rules themselves, and is soon edited. So it goes with the results, and the rules name the
// copy.
std::vector<OutputFile> take_copies(Rules& rules, const std::string& stem) {
  const Parameter* script = rules.schema->with_role(ParameterRole::script_file);
  const std::shared_ptr<const InputFile> file = script != nullptr ? named_file(rules, script->key) : nullptr;
  if (!file) return {};
  rules.settings[script->key].value = stem + ".lua";
  return {{stem + ".lua", file->bytes()}};
}

}  // namespace

std::string_view version() { return WARGAUGE_VERSION; }

std::vector<OutputFile> record_files(std::span<const Rules> variants, std::string_view command,
                                     std::string_view options, Carry carry) {
  std::vector<OutputFile> files;
  std::string names;
  for (std::size_t number = 1; number <= variants.size(); ++number) {
    Rules rules = variants[number - 1];
    const std::string stem = number == 1 ? "resolved" : fmt::format("resolved-{}", number);
    const std::vector<OutputFile> copies =
        carry == Carry::all ? std::vector<OutputFile>() : take_copies(rules, stem);
    files.push_back({stem + ".toml", write_rules(rules, carry)});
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
  return {kRepeatName,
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
