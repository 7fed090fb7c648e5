// Each command's page.
#pragma once

#include "analysis/fit/fit.hpp"
#include "analysis/sweep/digest.hpp"
#include "cli/report/page.hpp"
#include "experiments/explain/bad_night.hpp"
#include "experiments/explain/causes.hpp"
#include "experiments/tune/search.hpp"

namespace wargauge::cli {

// `control` may be null. So may `baseline`, which is drawn beside them.
Page run_page(const Rules& rules, const Batch& batch, const Batch* control, const Batch* baseline = nullptr);

// Adds to that page a telling campaign among those of the run.
void add_story(Page& page, const Batch& batch);

// `descriptions` has one for each variant after the baseline.
Page compare_page(std::span<const Comparison> comparisons, const std::vector<std::string>& descriptions,
                  std::uint64_t seed);

Page sweep_page(const SweepOutline& outline, const SweepDigest& digest, const std::vector<std::string>& shown,
                const Points& points);

Page explain_page(const Stage& stage, const BadNight& night, const Blame& blame);

Page tune_page(const Shape& shape, const Edits& edits, const std::vector<Goal>& goals,
               const TuneOptions& options, const Tuning& tuning);

Page fit_page(const Fit& fit);

Page battle_page(const Rules& rules, const BattleReport& report);

}  // namespace wargauge::cli
