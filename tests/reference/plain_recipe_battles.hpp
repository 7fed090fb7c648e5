// How one of a recipe's battles ends, by the odds of docs/campaigns/battles.md or by scores.
#pragma once

#include <array>

#include "tests/reference/plain_formulas.hpp"

namespace wargauge::reference::plain {

// One side's.
struct Fortune {
  Result result = Result::even;
  double casualties = 0;
  double scored = 0;
};

class PlainBattles {
 public:
  using Fortunes = std::array<Fortune, 2>;  // the attacker's first

  explicit PlainBattles(const unequal::Config& config);

  Fortunes fight(const Position& at, const View& attacker, const View& defender) const;

 private:
  Fortunes by_scores(const Position& at, const View& attacker, const View& defender) const;
  Fortunes by_model(const Position& at, const View& attacker, const View& defender) const;
  double loss(const Position& at, const View& side, Result result) const;

  unequal::Config config_;
  std::shared_ptr<const unequal::Model> lanchester_;
  std::map<Result, std::vector<double>> loss_shares_;
};

}  // namespace wargauge::reference::plain
