#pragma once

#include "cli/arguments.hpp"

namespace wargauge::cli {

// Until it is interrupted.
void serve(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
