// Checks that several systems make of their settings.
#pragma once

#include <array>

#include "models/factions.hpp"

namespace wargauge {

void check_order(std::vector<Conflict>& conflicts, const std::string& low_key, int low,
                 const std::string& high_key, int high);

// No two players share a name.
void check_names(std::vector<Conflict>& conflicts, const std::vector<std::string>& names);

// Of `map.grid`.
void check_grid_size(std::vector<Conflict>& conflicts, std::array<int, 2> grid, int most_territories);

}  // namespace wargauge
