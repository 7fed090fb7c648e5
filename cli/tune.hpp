#pragma once

#include "cli/arguments.hpp"

namespace wargauge::cli {

// Returns the exit status: 1 if nothing meets the goals.
int tune(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
