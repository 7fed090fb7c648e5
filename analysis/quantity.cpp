#include "analysis/quantity.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/difference.hpp"
#include "analysis/figures.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// A system or a script may have had the key first.
Measure with_free_key(Measure measure, const Shape& shape) {
  while (std::ranges::count(shape.measures, measure.key, &Measure::key) > 0)
    measure.key = "common_" + measure.key;
  return measure;
}

constexpr const char* kOpeningGap =
    "What an opening win is worth. It is the gap between those two chances of winning.";

Quantity opening_gap_of(const Shape& shape) {
  const SumIndex index{static_cast<int>(shape.measures.size())};
  return {with_free_key({"opening_gap", "Winning", MeasureKind::rate, kOpeningGap}, shape),
          index.place_of(common::win_after_opening_win), index.place_of(common::win_after_opening_loss)};
}

}  // namespace

std::vector<Term> Quantity::terms(const Tally& tally, double weight) const {
  std::vector<Term> all = {{weight, tally.measure(index)}};
  if (less) all.push_back({-weight, tally.measure(*less)});
  return all;
}

std::optional<Estimate> Quantity::in(const Tally& tally) const {
  return less ? difference(terms(tally), measure.kind) : estimate(tally.measure(index), measure.kind);
}

Change Quantity::change(const Tally& before, const Tally& after) const {
  return make_change(measure, in(before), in(after),
                     difference(terms_of_change(*this, before, after), measure.kind));
}

// Each term stands by its like, so that rules differ from themselves by exactly 0.
std::vector<Term> Quantity::terms_of_change(const Quantity& old, const Tally& before,
                                            const Tally& after) const {
  std::vector<Term> all = {{1, after.measure(index)}};
  for (const Term& term : old.terms(before, -1)) all.push_back(term);
  if (less) all.push_back({-1, after.measure(*less)});
  return all;
}

std::string Quantity::figure(const std::optional<Estimate>& estimate) const {
  return less ? difference_figure(estimate, measure.kind) : table_figure(estimate, measure.kind);
}

std::string Quantity::amount(double number) const {
  if (measure.kind != MeasureKind::rate) return to_digits(number, 6);
  return to_digits(100 * number, 6) + (less ? " points" : "%");
}

std::vector<Quantity> campaign_quantities(const Shape& shape) {
  std::vector<Quantity> all;
  all.reserve(shape.measures.size() + common::kListed + 1);
  for (const Measure& measure : shape.measures) all.push_back({measure, static_cast<int>(all.size())});
  for (const Measure& measure : common_measures(shape.words, shape.strength_in_words()))
    all.push_back({with_free_key(measure, shape), static_cast<int>(all.size())});
  if (shape.own_quit_rate) all.erase(all.begin() + std::ssize(shape.measures) + common::quit_rate);
  const Quantity gap = opening_gap_of(shape);
  all.insert(all.begin() + *gap.less + 1, gap);
  return all;
}

std::vector<Quantity> all_quantities(const Shape& shape) {
  std::vector<Quantity> all = campaign_quantities(shape);
  const SumIndex index{static_cast<int>(shape.measures.size())};
  for (int player = 0; player < shape.player_count(); ++player) {
    int which = 0;
    for (Measure measure : seat_measures(shape.words)) {
      measure.key += fmt::format("@{}", player + 1);
      measure.topic = shape.players[player];
      measure.sentence = fmt::format(
          "{}, for {}.", measure.sentence.substr(0, measure.sentence.find_first_of(",.")), measure.topic);
      all.push_back({std::move(measure), index.place_of(player, which++)});
    }
  }
  return all;
}

std::string figure_of(const Measure& measure, const std::optional<Estimate>& estimate) {
  return measure.sentence == kOpeningGap ? difference_figure(estimate, measure.kind)
                                         : table_figure(estimate, measure.kind);
}

std::string in_words(const Measure& measure, const Estimate& estimate) {
  return measure.sentence == kOpeningGap ? points(estimate) : in_words(estimate, measure.kind);
}

bool is_of_a_seat(const Measure& measure) { return measure.key.find('@') != std::string::npos; }

bool is_always_reported(const Measure& measure) {
  return !is_of_a_seat(measure) || measure.key.starts_with("win_rate@");
}

Quantity common_quantity(common::Index which, const Shape& shape) {
  const int place =
      which == common::quit_rate && shape.own_quit_rate ? *shape.own_quit_rate : shape.sums().place_of(which);
  const std::vector<Quantity> all = campaign_quantities(shape);
  return *std::ranges::find_if(all, [place](const Quantity& one) { return one.index == place && !one.less; });
}

std::optional<Quantity> quantity_for(Question question, const Shape& shape) {
  const auto own = [&shape](int index) { return Quantity{shape.measures[index], index}; };
  switch (question) {
    case Question::harshness:
      return shape.headline ? std::optional(own(shape.headline->measure)) : std::nullopt;
    case Question::spiral:
      return own(core::repeat_loss_rate);
    case Question::snowball:
      return opening_gap_of(shape);
    case Question::elimination:
      return own(core::any_elimination_rate);
    case Question::evenings:
      return common_quantity(common::hopeless_rate, shape);
    default:
      return std::nullopt;
  }
}

std::vector<Quantity> main_quantities(const Shape& shape) {
  std::vector<Quantity> all;
  for (const Question question : kQuestions) {
    if (is_symptom(question)) continue;
    if (const std::optional<Quantity> quantity = quantity_for(question, shape)) all.push_back(*quantity);
  }
  for (const Highlight& highlight : shape.highlights)
    all.push_back({shape.measures[highlight.measure], highlight.measure});
  return all;
}

std::vector<Measure> measures_of(const std::vector<Quantity>& quantities) {
  std::vector<Measure> measures(quantities.size());
  std::ranges::transform(quantities, measures.begin(), &Quantity::measure);
  return measures;
}

Results results_for(const std::vector<Quantity>& quantities, const Tally& tally) {
  Results results{tally.campaigns()};
  for (const Quantity& quantity : quantities) results.estimates.push_back(quantity.in(tally));
  return results;
}

}  // namespace wargauge
