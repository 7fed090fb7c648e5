#pragma once

#include "models/battle/field/facts.hpp"

namespace wargauge::field {

// Each one's meaning is beside its declaration, in config.cpp.
struct HouseRules {
  bool grand_tactical = false, slow_shooters = false, fast_warband = false, free_sneakers = false,
       water_lurkers = false;
  bool built_up_area = false, attacker_once_owned_town = false, play_on_after_fall = false;

  bool operator==(const HouseRules&) const = default;
};

constexpr int kMostBounds = 200;

// All the rules of a battle: the facts, as the house rules leave them.
struct Rulebook : Facts {
  Rulebook(const Facts& facts, const HouseRules& house_rules, int most_bounds);

  HouseRules house;
  int bounds;  // after which it is a draw
  int keeper;  // the type that holds the walls: the stronghold, or a town's denizens
};

}  // namespace wargauge::field
