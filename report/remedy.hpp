// What a variant does to the baseline's troubles, in plain words, and whether that depends on what we assume.
#pragma once

#include "analysis/comparison.hpp"
#include "report/verdict.hpp"

namespace wargauge {

// Both have been judged. The conclusion follows the variant's name: "cures the harshness".
Answer find_remedy(const ComparedVariant& baseline, const ComparedVariant& variant);

// A verdict other than the one reached as written, and the least departures that give it.
struct Flip {
  std::string verdict;
  std::vector<std::vector<std::string>> causes;
};

struct Robustness {
  std::string subject;  // a measure; empty for the conclusion in plain words
  std::string as_written;
  std::vector<Flip> flips;  // none if it holds throughout
};

// For one variant: its conclusion, then each measure. The first comparison is that of the rules as written.
std::vector<Robustness> find_robustness(std::span<const Comparison> comparisons, std::size_t variant);

}  // namespace wargauge
