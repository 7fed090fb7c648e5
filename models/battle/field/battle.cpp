#include "models/battle/field/battle.hpp"

namespace wargauge::field {

Battle::Battle(const Rulebook& rulebook, const Luck& luck, Direction defender_forward)
    : rules(rulebook),
      numbers(rulebook.numbers),
      defender_faces(defender_forward),
      dice(dice_for(luck, Purpose::combat)) {
  occupants.fill(kEdge);
  for (int row = 0; row < kRows; ++row) std::fill_n(&occupants[square_at(0, row)], kFiles, kNobody);
  walls.keeper = {.troop = &rules.troops[rules.keeper], .side = kDefender, .state = State::within_walls};
}

Element& Battle::enlist(Side side, const Troop& troop) {
  const int id = side * kMostElements + static_cast<int>(sizes[side]++);
  return elements[id] = {.troop = &troop,
                         .id = id,
                         .side = side,
                         .facing = forward(side),
                         .is_general = sizes[side] == 1};
}

void Battle::remove(Element& element, State state) {
  if (element.is_fielded()) occupants[element.square] = kNobody;
  if (walls.garrison == &element) {
    walls.garrison = nullptr;
    walls.being_sacked = false;
  }
  element.state = state;
}

}  // namespace wargauge::field
