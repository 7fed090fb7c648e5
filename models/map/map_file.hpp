// A designer's own map. docs/maps.md has the format.
#pragma once

#include <filesystem>

#include "models/map/map.hpp"

namespace wargauge::map {

// The map is connected, and its features are among `known_features`, which are in lower case. Throws
// InputError with every mistake and its line.
Map read_map(const std::filesystem::path& path, const std::vector<std::string>& known_features);

}  // namespace wargauge::map
