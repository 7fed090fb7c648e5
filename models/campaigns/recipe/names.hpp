// The names that formulas have without being told.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/system.hpp"

namespace wargauge::recipe {

// A designer's own names may not be these. They may be the other built-in names, which they then replace.
bool is_reserved(std::string_view name, bool is_on_map);

std::vector<std::string> function_names();

std::vector<Glossary::Word> name_glossary();
std::vector<Glossary::Word> function_glossary();

}  // namespace wargauge::recipe
