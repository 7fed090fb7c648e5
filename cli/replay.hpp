#pragma once

#include "cli/arguments.hpp"
#include "models/registry.hpp"

namespace wargauge::cli {

void replay(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
