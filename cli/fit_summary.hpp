#pragma once

#include <string>

#include "analysis/fit/fit.hpp"

namespace wargauge::cli {

std::string write_fit_summary(const Fit& fit);

}  // namespace wargauge::cli
