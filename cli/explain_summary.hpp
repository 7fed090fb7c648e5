#pragma once

#include "cli/layout.hpp"
#include "experiments/explain/bad_night.hpp"
#include "experiments/explain/causes.hpp"

namespace wargauge::cli {

std::string write_bad_night(const Stage& stage, const BadNight& night);
std::string write_blame(const Blame& blame);

std::vector<Cells> outcome_rows(const Stage& stage, const BadNight& night);
std::vector<std::string> explain_legend(const Stage& stage);

}  // namespace wargauge::cli
