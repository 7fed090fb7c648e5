#include "analysis/quantity.hpp"

#include <fmt/format.h>

#include "analysis/difference.hpp"
#include "analysis/figures.hpp"

namespace wargauge {
namespace {

void add_terms(const Quantity& quantity, const Tally& tally, double weight, std::vector<Term>& terms) {
  terms.push_back({weight, tally.measure(quantity.index)});
  if (quantity.less) terms.push_back({-weight, tally.measure(*quantity.less)});
}

}  // namespace

std::optional<Estimate> Quantity::in(const Tally& tally) const {
  if (!less) return estimate(tally.measure(index), measure.kind);
  std::vector<Term> terms;
  add_terms(*this, tally, 1, terms);
  return difference(terms, measure.kind);
}

Change Quantity::change(const Tally& before, const Tally& after) const {
  std::vector<Term> terms;
  add_terms(*this, after, 1, terms);
  add_terms(*this, before, -1, terms);
  return make_change(measure, in(before), in(after), difference(terms, measure.kind));
}

std::string Quantity::figure(const std::optional<Estimate>& estimate) const {
  return less ? difference_figure(estimate, measure.kind) : table_figure(estimate, measure.kind);
}

std::string Quantity::amount(double number) const {
  if (measure.kind != MeasureKind::rate) return fmt::format("{:.6g}", number);
  return fmt::format("{:.6g}{}", 100 * number, less ? " points" : "%");
}

}  // namespace wargauge
