#pragma once

#include "cli/arguments.hpp"

namespace wargauge::cli {

// Returns the exit status.
int sweep(const Registry& registry, const Arguments& arguments);

// Of a damaged journal it writes the sound points, and then throws.
void export_sweep(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
