// The verdict on wasted evenings: games begun with no hope, when the campaign is decided, and who leaves.
#pragma once

#include "report/verdict.hpp"

namespace wargauge {

Answer wasted_evenings(const PlayedVariant& variant, const Assessment& found);

}  // namespace wargauge
