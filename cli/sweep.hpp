#pragma once

#include "cli/arguments.hpp"

namespace wargauge::cli {

// Returns the exit status.
int sweep(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
