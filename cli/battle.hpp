#pragma once

#include "cli/arguments.hpp"

namespace wargauge::cli {

// The `battle` command.
void show_battles(const Registry& registry, const Arguments& arguments);

}  // namespace wargauge::cli
