// The headings of a rulebook's table: "2-6", "7", "10+".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/parameter.hpp"

namespace wargauge {

// The range that each heading covers, in the same order; an open end is infinite. Throws InputError if one
// cannot be read, or two overlap; `advice` ends the message for that.
std::vector<Range> read_headings(const std::vector<std::string>& headings, const std::string& advice = "");

// Which of them holds the value. Rounding error is forgiven, as by `exceeds`.
std::optional<int> find_heading(const std::vector<Range>& headings, double value);

}  // namespace wargauge
