#pragma once

#include <deque>

#include "models/battle/unequal/model.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

// Gives the outcomes that the test has lined up.
struct FixedBattles : unequal::Model {
  unequal::Outcome fight(const unequal::Clash& clash, DiceStream&) const override {
    REQUIRE_FALSE(outcomes.empty());
    clashes.push_back(clash);
    const unequal::Outcome outcome = outcomes.front();
    outcomes.pop_front();
    return outcome;
  }
  std::string assumptions() const override { return ""; }

  mutable std::deque<unequal::Outcome> outcomes;
  mutable std::vector<unequal::Clash> clashes;
};

}  // namespace wargauge::test
