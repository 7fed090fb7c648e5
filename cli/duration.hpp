#pragma once

#include <string>

namespace wargauge::cli {

// "45 s", "2 min 5 s", "8 h 0 min".
std::string duration(double seconds);

// The seconds in "8h", "1h30m" or "90 min". Throws InputError, naming `option`.
double accept_duration(std::string_view option, const std::string& text);

}  // namespace wargauge::cli
