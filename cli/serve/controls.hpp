#pragma once

#include "cli/serve/shelf.hpp"
#include "experiments/axis.hpp"

namespace wargauge::cli {

// They point into the rules' schema.
std::vector<Control> controls_of(const Loaded& loaded);

// The values of a key's slider or list. Throws InputError for a key that has neither.
AxisRequest values_to_try(const Loaded& loaded, const std::string& key);

}  // namespace wargauge::cli
