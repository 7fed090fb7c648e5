#pragma once

#include <string>
#include <vector>

#include "sim/rules.hpp"

namespace wargauge {

// A note for each value that was given but has no part in play.
std::vector<std::string> inactive_settings(const Rules& rules);
// Those of the notes that are about [custom] numbers.
std::vector<std::string> unused_numbers(const Rules& rules);

// "it applies only with house.rules = true", and the whole note that ends so.
std::string why_inactive(const Rules& rules, const std::string& key);
std::string inactive_note(const Rules& rules, const std::string& key);

}  // namespace wargauge
