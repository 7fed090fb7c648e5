// A section's story and maps, for web/src/page.ts. Only page_json.cpp needs it.
#pragma once

#include "report/page.hpp"

namespace wargauge {

// Its `frames`, `map` and `maps`; and any `guide` and `failure`.
nlohmann::json story_json(const Section& section);

}  // namespace wargauge
