#pragma once

#include <string>

#include "experiments/carried_files.hpp"
#include "sim/rules.hpp"
#include "sim/system.hpp"

namespace wargauge {

// As a rule file has it. For an item of a list, that is the whole list.
std::string write_value(const Rules& rules, const Parameter& parameter);

// A complete, commented rule file that loads as the same rules and extends nothing.
std::string write_rules(const Rules& rules);
std::string write_rules(const Rules& rules, Carry carry);

// The same, with no [[file]] tables, and with each path as it stands.
std::string write_settings(const Rules& rules);

// A Markdown page of the system's parameters and measures.
std::string write_reference(const Rules& rules, const Shape& shape);

}  // namespace wargauge
