#pragma once

#include "models/registry.hpp"

namespace wargauge::cli {

// The whole program, for these systems. It handles signals and prints its own errors. Returns the exit
// status.
int run_program(const Registry& registry, int argc, char** argv);

}  // namespace wargauge::cli
