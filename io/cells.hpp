// What people write in a table's cells, beyond plain numbers.
#pragma once

#include <optional>
#include <string_view>

namespace wargauge {

// The cell must be in lower case.
std::optional<bool> yes_or_no(std::string_view cell);

// "3", "2.5" or "2½".
std::optional<double> points_in(std::string_view cell);

}  // namespace wargauge
