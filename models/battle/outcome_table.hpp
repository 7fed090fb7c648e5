// The table model, and the CSV format that it shares with `battle --table`.
#pragma once

#include <filesystem>
#include <memory>

#include "models/battle/outcome.hpp"
#include "sim/system.hpp"

namespace wargauge::battle {

// Weights are normalised for each pair of break points. A gap in skill multiplies the odds of an
// attacker's win against a defender's by e^gap, and leaves the chance of a draw alone.
std::shared_ptr<const OutcomeModel> read_outcome_table(const std::filesystem::path& path,
                                                       const std::string& encoding = "");

// table.csv, without the outcomes whose chance is under one in a billion.
Sheet outcome_sheet(Duel duel, std::vector<BreakPoints> pairs);

}  // namespace wargauge::battle
