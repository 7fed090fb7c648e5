#include "analysis/sweep/surface_terms.hpp"

namespace wargauge {

SurfaceTerms::SurfaceTerms(const Survey& survey) : factors_(survey.factors) {
  constexpr std::size_t kMostTerms = 400;
  for (const auto& [degree, with_pairs] :
       {std::pair(3, true), {2, true}, {3, false}, {2, false}, {1, false}}) {
    choose(degree, with_pairs);
    // A third of the points are left over, to judge the fit by.
    if (3 * (size() + 1) <= 2 * survey.points && size() <= kMostTerms) return;
  }
}

void SurfaceTerms::choose(std::size_t degree, bool with_pairs) {
  own_.clear();
  pairs_.clear();
  std::vector<std::size_t> straight;
  for (std::size_t factor = 0; factor < factors_.size(); ++factor) {
    const bool number = to_number(factors_[factor].lowest).has_value();
    for (std::size_t index = 1; index < factors_[factor].values.size() && (!number || index <= degree);
         ++index) {
      if (with_pairs && (!number || index == 1)) straight.push_back(own_.size());
      own_.push_back({factor, index});
    }
  }
  for (const std::size_t one : straight) {
    for (const std::size_t other : straight) {
      if (own_[one].factor < own_[other].factor) pairs_.emplace_back(one, other);
    }
  }
}

double SurfaceTerms::value_of(const Own& term, const Value& value) const {
  const FactorSeen& seen = factors_[term.factor];
  const std::optional<double> number = to_number(value);
  if (!number) {
    if (value == seen.lowest) return -1;
    return value == *std::next(seen.values.begin(), static_cast<std::ptrdiff_t>(term.index)) ? 1 : 0;
  }
  const double low = *to_number(seen.lowest);
  const double x = 2 * (*number - low) / (*to_number(seen.highest) - low) - 1;
  return std::array{x, (3 * x * x - 1) / 2, (5 * x * x - 3) * x / 2}[term.index - 1];
}

std::vector<double> SurfaceTerms::at(std::span<const Value> values) const {
  std::vector<double> terms;
  terms.reserve(size());
  for (const Own& term : own_) terms.push_back(value_of(term, values[term.factor]));
  for (const auto& [one, other] : pairs_) terms.push_back(terms[one] * terms[other]);
  return terms;
}

std::vector<double> SurfaceTerms::along(std::size_t factor, const Value& value) const {
  std::vector<double> terms(size());
  for (std::size_t i = 0; i < own_.size(); ++i) {
    if (own_[i].factor == factor) terms[i] = value_of(own_[i], value);
  }
  return terms;
}

std::vector<std::size_t> SurfaceTerms::involving(std::size_t factor) const {
  std::vector<std::size_t> terms;
  for (std::size_t i = 0; i < own_.size(); ++i) {
    if (own_[i].factor == factor) terms.push_back(i);
  }
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    if (own_[pairs_[i].first].factor == factor || own_[pairs_[i].second].factor == factor)
      terms.push_back(own_.size() + i);
  }
  return terms;
}

}  // namespace wargauge
