// Names and values as users give them. Each function throws InputError, saying what would be right.
#pragma once

#include <filesystem>
#include <string_view>

#include "analysis/quantity.hpp"
#include "sim/parameter.hpp"

namespace wargauge {

const Parameter& find_parameter(const Schema& schema, const std::string& key);

// Its place in the list. A seat's is named as "win_rate@2" or "win_rate@Red".
int find_measure(const std::vector<Measure>& measures, std::string_view name);

// From "MEASURE" or "MEASURE-MEASURE".
Quantity find_quantity(const std::vector<Quantity>& quantities, std::string_view text);

// `given` as the parameter's own type. Text is read as it would be typed on a command line.
Value accept_value(const Parameter& parameter, std::string_view key, const Value& given);

// The same, with a path taken from `folder` and made absolute.
Value accept_setting(const Parameter& parameter, std::string_view key, const Value& given,
                     const std::filesystem::path& folder);

}  // namespace wargauge

#if __has_include("released/values.hpp")  // see compat/README.md
#include "released/values.hpp"
#endif
