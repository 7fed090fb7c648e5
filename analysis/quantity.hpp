// A measure, or one measure less another.
#pragma once

#include "analysis/comparison.hpp"

namespace wargauge {

struct Quantity {
  Measure measure;  // of a difference, it describes the whole
  int index = 0;    // its place: see SumIndex
  std::optional<int> less;

  std::vector<Term> terms(const Tally& tally, double weight = 1) const;
  std::optional<Estimate> in(const Tally& tally) const;

  // The two were played on the same luck.
  Change change(const Tally& before, const Tally& after) const;
  std::vector<Term> terms_of_change(const Quantity& old, const Tally& before, const Tally& after) const;

  // For a table.
  std::string figure(const std::optional<Estimate>& estimate) const;

  // A plain number in its units: "8%", "17 points" or "2.5".
  std::string amount(double number) const;
};

// Those of the whole campaign: the Shape's measures, the common ones, and opening_gap.
std::vector<Quantity> campaign_quantities(const Shape& shape);

// All that can be named: those, and then each seat's in turn, keyed "win_rate@2", with the player's name for
// a topic.
std::vector<Quantity> all_quantities(const Shape& shape);

// For a measure that has been parted from its Quantity, as in a sweep's journal. A gap is in points.
std::string figure_of(const Measure& measure, const std::optional<Estimate>& estimate);
std::string in_words(const Measure& measure, const Estimate& estimate);

bool is_of_a_seat(const Measure& measure);

// Of seats' measures, tables and files have only the chance of winning, unless another is named.
bool is_always_reported(const Measure& measure);

// One of those that are listed, or the system's own that stands for it.
Quantity common_quantity(common::Index which, const Shape& shape);

// The one that answers it. None for the seats, or for harshness without a headline.
std::optional<Quantity> quantity_for(Question question, const Shape& shape);

// Those that reports dwell on: one for each question but the last, whose measure is too coarse for a
// curve; and the system's highlights.
std::vector<Quantity> main_quantities(const Shape& shape);

std::vector<Measure> measures_of(const std::vector<Quantity>& quantities);
Results results_for(const std::vector<Quantity>& quantities, const Tally& tally);

}  // namespace wargauge
