// Numbers for people to read, with no more digits than their error allows.
#pragma once

#include <optional>
#include <string>

#include "analysis/estimate.hpp"

namespace wargauge {

// For a table: "18.58% ±0.02", "7.710 ±0.002", "under 0.0004%" or "no cases". A rate of 0 is "never" if it
// cannot happen, and otherwise "never seen".
std::string table_figure(const std::optional<Estimate>& estimate, MeasureKind kind);

// Likewise for a difference, with its sign. That of rates is in percentage points: "-4.96 ±0.03".
std::string difference_figure(const std::optional<Estimate>& difference, MeasureKind kind);

// A rate for a sentence, in no more detail than a reader wants: "18.6%", "0.48%", "31 to 61%" or "under
// 0.0004%".
std::string percent(const Estimate& rate);

// The same for a short table, where 0 is as `table_figure` has it.
std::string percent_or_never(const Estimate& rate);

// A rate with " of the time"; or "never", "never in these campaigns" or "every time".
std::string how_often(const Estimate& rate);

// A difference of rates, likewise: "2.1 points". Its interval, if it has one, must have some width.
std::string points(const Estimate& difference);

// The same, whichever way it goes.
std::string size_in_points(Estimate difference);

// A rate as `percent` gives it, and anything else to three digits or the nearest whole number.
std::string in_words(const Estimate& estimate, MeasureKind kind);

}  // namespace wargauge
