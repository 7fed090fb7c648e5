#include "models/battle/field/rulebook.hpp"

namespace wargauge::field {

Rulebook::Rulebook(const Facts& facts, const HouseRules& house_rules, int most_bounds)
    : Facts(facts),
      house(house_rules),
      bounds(most_bounds),
      keeper(troop(house.built_up_area ? "denizens" : "stronghold").number) {
  const auto set_move = [this](const char* name, int move) {
    Troop& type = troops[troop(name).number];
    type.move = type.bad_move = move;
  };
  if (house.slow_shooters) set_move("shooters", numbers.slow_shooters);
  if (house.fast_warband) set_move("warband", numbers.fast_warband);
  if (!house.built_up_area) house.attacker_once_owned_town = house.play_on_after_fall = false;
}

}  // namespace wargauge::field
