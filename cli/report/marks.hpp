// Pieces that several pages have.
#pragma once

#include "analysis/comparison.hpp"
#include "cli/report/page.hpp"

namespace wargauge::cli {

// With its interval.
Mark mark_of(std::string series, Value x, const Estimate& estimate, std::string text);

// Of the change's difference, and faint unless it has moved.
Mark mark_of(std::string name, const Change& change);

// Bars for those that are of rates, and are not both zero: the largest first.
Chart rate_changes(std::string title, const std::vector<Change>& changes);

// A measure against a parameter, with no marks yet.
Chart curve_of(const Measure& measure, const std::string& key);

}  // namespace wargauge::cli
