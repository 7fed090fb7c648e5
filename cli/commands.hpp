#pragma once

#include "cli/arguments.hpp"
#include "models/registry.hpp"

namespace wargauge::cli {

// Returns the exit status, unless it throws.
int execute(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
