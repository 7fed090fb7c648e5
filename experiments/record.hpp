// What is left beside every result, so that it can be repeated.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/axis.hpp"
#include "experiments/carried_files.hpp"
#include "experiments/trial.hpp"
#include "io/output_folder.hpp"

namespace wargauge {

constexpr const char* kRepeatName = "repeat.txt";

std::string_view version();

// resolved.toml (then resolved-2.toml and so on), and repeat.txt with the version and the command. `options`
// are all those that decide the results, the seed among them. With Carry::all, each rule file is
// whole by itself, as a report's must be.
std::vector<OutputFile> record_files(std::span<const Rules> variants, std::string_view command,
                                     std::string_view options, Carry carry = Carry::as_before);

// For another file in the same folder: any script is the copy that is among the record's files.
Rules beside_record(Rules rules);

// repeat.txt alone.
OutputFile repeat_file(std::string_view arguments);

// "--seed 1 --campaigns 1000".
std::string play_options(std::uint64_t seed, const Effort& effort);

// " --vary KEY=SPAN" for each, quoted for a shell where need be.
std::string axis_options(std::string_view option, const std::vector<Axis>& axes);

}  // namespace wargauge
