#pragma once

#include "experiments/tune/search.hpp"

namespace wargauge {

// docs/tune.md describes the columns.
std::string tune_csv(const Edits& edits, const std::vector<Goal>& goals, const Tuning& tuning,
                     CsvStyle style);

// A complete rule file.
std::string tuned_rules(const Edits& edits, const std::vector<Goal>& goals, const Edit& edit);

}  // namespace wargauge
