// Seeded rules and maps, for tests of what must hold under any.
#pragma once

#include "sim/rolls.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

// A random tree with more borders added. `features` gives each territory's, as TOML.
std::string random_map(int size, DiceStream& dice, const std::function<std::string(int)>& features);

// About a third of the system's keys, each at a value worth trying.
Strings random_settings(const std::string& system, DiceStream& dice);

}  // namespace wargauge::test
