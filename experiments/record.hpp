// What is left beside every result, so that it can be repeated.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/output_folder.hpp"
#include "sim/rules.hpp"

namespace wargauge {

std::string_view version();

// resolved.toml, and repeat.txt with the version and the command. `options` are all those that decide the
// results, the seed among them.
std::vector<OutputFile> record_files(const Rules& rules, std::string_view command, std::string_view options);

}  // namespace wargauge
