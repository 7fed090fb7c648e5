// Pieces that several commands print.
#pragma once

#include <string>
#include <vector>

#include "analysis/answer.hpp"
#include "sim/measures.hpp"
#include "sim/rules.hpp"
#include "sim/system.hpp"

namespace wargauge::cli {

// Fitted to the terminal.
std::string paragraph(std::string_view text, std::string_view indent = "");

std::string paragraphs(const std::vector<std::string>& texts);

// A name, with what --set changed.
std::string title(const std::string& name, const std::vector<std::string>& overrides);

// Its description, and how it differs from its system's defaults.
std::string rules_in_words(const Rules& rules);

// "6 players, 3 years; 1,000 campaigns, seed 1."
std::string played_in_words(const Shape& shape, std::uint64_t campaigns, std::uint64_t seed,
                            std::string_view of_what = "");

std::string notes(const std::vector<std::string>& texts);

std::string write_answer(const Answer& answer);

using Cells = std::vector<std::string>;

// A line for each row, with no newline, and each column as wide as its widest cell.
std::vector<std::string> aligned(const std::vector<Cells>& rows);

// The first row is the heading. One too wide for the terminal is cut into parts, which each repeat the first
// `labels` columns.
std::string table(const std::vector<Cells>& rows, std::string_view indent, std::size_t labels = 1);

// The measures by topic, each with its `figures` and its sentence. `columns` head the figures.
std::string measure_table(const std::vector<Measure>& measures, const Cells& columns,
                          const std::vector<Cells>& figures);

}  // namespace wargauge::cli
