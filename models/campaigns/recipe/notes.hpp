#pragma once

#include "sim/rules.hpp"

namespace wargauge::recipe {

// On whatever has no part in play, or may not mean what it seems to. To find the rules that never apply, it
// plays some campaigns. There are none if the recipe has a mistake.
std::vector<std::string> notes_on(const Rules& rules);

}  // namespace wargauge::recipe
