#pragma once

#include "cli/arguments.hpp"
#include "models/registry.hpp"

namespace wargauge::cli {

void run(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
