// Who will win, who cannot, and which game matters, in words for the whole club to read.
#pragma once

#include "analysis/forecast.hpp"
#include "report/verdict.hpp"

namespace wargauge {

std::vector<Answer> forecast_in_words(const Shape& shape, const Forecast& forecast);

// "Ash against Birch".
std::string pair_in_words(const Shape& shape, const ComingGame& game);

// Those of whoever has most at stake; or of one of its two players, who has nearly as much.
const ComingGame::Stakes& stakes_to_tell(const ComingGame& game);

}  // namespace wargauge
