// The terms of a response surface: a curve for each number, a level for each choice, and products of pairs.
#pragma once

#include <span>

#include "analysis/sweep/survey.hpp"

namespace wargauge {

class SurfaceTerms {
 public:
  // As rich as the surveyed points can support.
  explicit SurfaceTerms(const Survey& survey);

  std::size_t size() const { return own_.size() + pairs_.size(); }

  // Each term's value at a point. There is no constant term.
  std::vector<double> at(std::span<const Value> values) const;

  // The same with every other factor at its middle, or averaged over its choices, less a constant.
  std::vector<double> along(std::size_t factor, const Value& value) const;

  // The terms in which a factor has a part.
  std::vector<std::size_t> involving(std::size_t factor) const;

 private:
  // For a number, a Legendre polynomial of degree `index`. For a choice, its `index`th value against the
  // first.
  struct Own {
    std::size_t factor;
    std::size_t index;
  };

  void choose(std::size_t degree, bool with_pairs);
  double value_of(const Own& term, const Value& value) const;

  std::vector<FactorSeen> factors_;
  std::vector<Own> own_;
  std::vector<std::pair<std::size_t, std::size_t>> pairs_;  // places in `own_`
};

}  // namespace wargauge
