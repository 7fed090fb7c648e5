// A comparison, as the terminal shows it.
#pragma once

#include "analysis/comparison.hpp"

namespace wargauge::cli {

// `descriptions` has one for each variant after the baseline.
std::string write_remedies(const Comparison& comparison, const std::vector<std::string>& descriptions);

std::string write_robustness(std::span<const Comparison> comparisons);
std::string write_changes(const Comparison& comparison);
std::string write_legend(std::span<const Comparison> comparisons, const Matters& matters);

}  // namespace wargauge::cli
