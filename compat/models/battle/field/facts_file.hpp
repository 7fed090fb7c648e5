#pragma once

#include "models/battle/field/facts.hpp"

namespace wargauge::field {

inline std::shared_ptr<const Facts> read_facts(const std::filesystem::path& path) {
  return parse_facts(path.empty() ? nullptr : file_on_disk(path, 1).get());
}

}  // namespace wargauge::field
