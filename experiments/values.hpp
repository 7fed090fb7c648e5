#pragma once

#include <string_view>

#include "sim/parameter.hpp"

namespace wargauge {

// `given` as the parameter's own type. Text is read as it would be typed on a command line. Throws
// InputError, naming `key` and what it allows, if the value is not valid.
Value accept_value(const Parameter& parameter, std::string_view key, const Value& given);

}  // namespace wargauge
