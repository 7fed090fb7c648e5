#pragma once

#include "cli/layout.hpp"
#include "experiments/tune/search.hpp"

namespace wargauge::cli {

std::string write_tuning(const Edits& edits, const std::vector<Goal>& goals, const TuneOptions& options,
                         const Tuning& tuning);

// Its parts, which the report has too.
std::string searched_in_words(const Shape& shape, const TuneOptions& options);
std::string judged(const Goal& goal, const std::optional<Estimate>& estimate);
std::vector<Cells> goal_rows(const std::vector<Goal>& goals, const Tuning& tuning);
std::string tune_legend(const Edits& edits, const TuneOptions& options, const Tuning& tuning);

struct SideEffects {
  std::vector<Cells> rows;
  std::string others;
};
SideEffects side_effects_of(const Comparison& effects, const std::vector<Goal>& goals);

}  // namespace wargauge::cli
