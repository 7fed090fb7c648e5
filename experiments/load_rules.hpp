#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "models/registry.hpp"

namespace wargauge {

// `source` is a built-in name or a path; each override is "KEY=VALUE". Throws InputError with every mistake.
Rules load_rules(const Registry& registry, const std::string& source,
                 const std::vector<std::string>& overrides = {});

// A note for each value that was given but has no part in play.
std::vector<std::string> inactive_settings(const Rules& rules);

// The rule files, and those that they name, such as a battle table.
std::vector<std::filesystem::path> input_files(const Rules& rules);

}  // namespace wargauge
