// Numbers for people to read, with no more digits than their error allows.
#pragma once

#include <optional>
#include <string>

#include "analysis/estimate.hpp"

namespace wargauge {

// For a table: "18.58% ±0.02", "7.710 ±0.002", "under 0.0004%", or "no cases".
std::string table_figure(const std::optional<Estimate>& estimate, MeasureKind kind);

// Likewise for a difference, with its sign. That of rates is in percentage points: "-4.96 ±0.03".
std::string difference_figure(const std::optional<Estimate>& difference, MeasureKind kind);

// A rate for a sentence, in no more detail than a reader wants: "18.6%", "0.48%", "31 to 61%" or "under
// 0.0004%".
std::string percent(const Estimate& rate);

// A difference of rates, likewise: "2.1 points". Its interval, if it has one, must have some width.
std::string points(const Estimate& difference);

// A rate as `percent` gives it, and anything else to three digits or the nearest whole number.
std::string in_words(const Estimate& estimate, MeasureKind kind);

}  // namespace wargauge
