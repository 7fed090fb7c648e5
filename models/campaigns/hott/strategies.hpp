// What a player chooses. With a [[mix]] that depends on the campaign, so play reads every choice from here.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/mix.hpp"

namespace wargauge::hott {

enum class Targeting { random, weakest, richest, best_odds, strongest, poorest };
enum class ProvinceChoice { best_odds, random };

struct Choices {
  bool goes_by(Targeting policy) const { return targeting == policy || ties == policy; }

  Targeting targeting = Targeting::random;
  Targeting ties = Targeting::random;
  ProvinceChoice province = ProvinceChoice::best_odds;
};

struct Strategies {
  // Whether any faction's choices may pass the test, in any campaign.
  template <class Test>
  bool anyone(const Test& test) const {
    return std::ranges::any_of(
        choices, [&test](const std::vector<Choices>& seats) { return std::ranges::any_of(seats, test); });
  }
  bool anyone_goes_by(Targeting policy) const {
    return anyone([policy](const Choices& chosen) { return chosen.goes_by(policy); });
  }

  std::vector<std::vector<Choices>> choices;  // by strategy, then seat
  std::optional<MixDraw> draw;                // none if there is only one strategy
};

}  // namespace wargauge::hott
