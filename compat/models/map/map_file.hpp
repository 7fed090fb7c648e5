#pragma once

#include <filesystem>

#include "models/map/map.hpp"

namespace wargauge::map {

inline Map read_map(const std::filesystem::path& path, const std::vector<std::string>& known_features) {
  return parse_map(*file_on_disk(path, kLargestMapMb), known_features);
}

}  // namespace wargauge::map
