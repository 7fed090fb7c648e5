// Pieces that several pages have.
#pragma once

#include "analysis/comparison.hpp"
#include "report/page.hpp"

namespace wargauge {

constexpr std::size_t kMostKeysShown = 6;  // in a sentence
constexpr const char* kEveryMeasure = "Every measure";

// A setting's value, with no exponent.
std::string value_in_words(const Value& value);

// "6 players, 3 years; 1,000 campaigns, seed 1."
std::string played_in_words(const Shape& shape, std::uint64_t campaigns, std::uint64_t seed,
                            std::string_view of_what = "");

// How a sentence names a measure: by the first sentence of its meaning, as a phrase or else in quotes.
std::string named_by(const std::string& meaning);

// "spirals", "snowballing".
std::string_view topic_of(Question question);

// What `kByLuck` means, in a sentence.
std::string baseline_in_words(const Shape& shape);

// The measures by topic, each with its `figures` and its meaning. `columns` head the figures.
Table measure_table(const std::vector<Measure>& measures, const Cells& columns,
                    const std::vector<Cells>& figures);

// Condition as a fan, survival and final holdings, with a series for each batch under its name.
Section rounds_section(std::span<const NamedBatch> variants);

// With its interval.
Mark mark_of(std::string series, Value x, const Estimate& estimate, std::string text);

// Of the change's difference, and faint unless it has moved.
Mark mark_of(std::string name, const Change& change);

// With no marks yet.
Chart curve_of(const Measure& measure, const std::string& key);

struct TitledChanges {
  std::string title;
  std::span<const Change> changes;
};

// A chart for each, with the same bars in the same order and on one scale: the rates that move furthest in
// any, first. A rate that is zero throughout has none.
std::vector<Chart> rate_changes(const std::vector<TitledChanges>& all);
Chart rate_changes(std::string title, const std::vector<Change>& changes);

}  // namespace wargauge
