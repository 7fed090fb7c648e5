#pragma once

#include "cli/arguments.hpp"

namespace wargauge::cli {

void explain(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
