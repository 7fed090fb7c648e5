#pragma once

#include "cli/arguments.hpp"

namespace wargauge::cli {

void compare(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
