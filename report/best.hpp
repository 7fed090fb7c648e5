// Which variant is best for what. None of it depends on the order in which they were given.
#pragma once

#include <span>

#include "analysis/comparison.hpp"
#include "report/page.hpp"

namespace wargauge {

// The first comparison is that of the rules as written. Any reversal under the others is part of the
// conclusion.
Answer find_best(std::span<const Comparison> comparisons);

// The place of a variant that is best for the earliest question that tells any apart. Ties go by name.
std::size_t most_promising(const Comparison& comparison);

// A row for each variant, and a column for each question.
Table side_by_side(const Comparison& comparison);

}  // namespace wargauge
