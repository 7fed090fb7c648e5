#pragma once

#include <string_view>

namespace wargauge {

// Uses nothing wider than "portable", "avx2" or "avx512" from here on. False for any other name.
// Call it while nothing is playing.
bool cap_instruction_set(std::string_view name);

// The instruction set that lane code runs with.
std::string_view instruction_set();

}  // namespace wargauge
