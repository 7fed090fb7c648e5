#pragma once

#include <filesystem>
#include <memory>

#include "models/battle/field/facts.hpp"

namespace wargauge::field {

// The text of field.toml. The build generates this function.
std::string_view built_in_facts();

// The built-in facts, corrected by the file at `path` unless that is empty. Throws InputError, with every
// mistake and its line.
std::shared_ptr<const Facts> read_facts(const std::filesystem::path& path);

}  // namespace wargauge::field
