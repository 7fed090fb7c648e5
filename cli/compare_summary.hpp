// A comparison, in words and tables.
#pragma once

#include "analysis/answer.hpp"
#include "analysis/comparison.hpp"

namespace wargauge::cli {

// `descriptions` has one for each variant after the baseline.
std::vector<Answer> remedies_of(const Comparison& comparison, const std::vector<std::string>& descriptions);
std::string write_remedies(const Comparison& comparison, const std::vector<std::string>& descriptions);

std::vector<Answer> robustness_of(std::span<const Comparison> comparisons);
std::vector<std::string> assumptions_of(std::span<const Comparison> comparisons);

std::string write_robustness(std::span<const Comparison> comparisons);
std::string write_changes(const Comparison& comparison);
std::string write_legend(std::span<const Comparison> comparisons, const Matters& matters);

}  // namespace wargauge::cli
