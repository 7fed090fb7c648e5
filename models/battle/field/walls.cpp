#include "models/battle/field/rules.hpp"

namespace wargauge::field {
namespace {

void move_in(Battle& battle, Element& element) {
  battle.remove(element, State::within_walls);
  element.square = battle.walls.keeper.square;
  battle.walls.garrison = &element;
}

void defeat_denizens(Battle& battle, Element& victor, bool doubled, bool in_contact) {
  Element& denizens = battle.walls.keeper;
  if (!doubled && !in_contact && victor.is(Special::artillery)) {
    denizens.side = victor.side;
    return battle.tell({Happening::surrender, &denizens, &victor});
  }
  if (doubled || in_contact) denizens.state = State::destroyed;
  battle.tell({.what = Happening::suffers,
               .who = &denizens,
               .other = &victor,
               .fate = denizens.is_present() ? Fate::unharmed : Fate::destroyed});
}

// It has nowhere to recoil or flee to.
void defeat_garrison(Battle& battle, Element& garrison, Element& victor, Fate fate, bool in_contact) {
  if (fate == Fate::recoils || fate == Fate::flees) fate = Fate::destroyed;
  if (fate != Fate::unharmed) {
    battle.remove(garrison, fate == Fate::ensorcelled ? State::ensorcelled
                            : fate == Fate::leaves    ? State::left
                                                      : State::destroyed);
    battle.walls.denizens_cowed = in_contact;
  }
  battle.tell({.what = Happening::suffers,
               .who = &garrison,
               .other = &victor,
               .from = garrison.square,
               .fate = fate});
}

}  // namespace

bool can_garrison(const Battle& battle, const Element& element) {
  const Walls& walls = battle.walls;
  if (!battle.rules.house.built_up_area || walls.owner() != element.side || walls.garrison != nullptr)
    return false;
  if (element.flies() || element.troop->lurks()) return false;
  return element.side == kDefender || element.troop->arm == Arm::foot;
}

void garrison(Battle& battle, Element& element, int cost) {
  const Square from = element.square;
  move_in(battle, element);
  element.moved = true;
  battle.pips -= cost;
  battle.tell({Happening::garrisons, &element, nullptr, from, cost});
}

void march_out(Battle& battle, Square square, Direction facing, int cost) {
  Element& element = *battle.walls.garrison;
  battle.walls.garrison = nullptr;
  battle.walls.denizens_cowed = false;
  battle.put(element, square, facing);
  element.moved = true;
  battle.pips -= cost;
  battle.tell({Happening::marches_out, &element, nullptr, square, cost});
}

void defeat_within_walls(Battle& battle, Element& loser, Element& victor, Fate fate, bool in_contact) {
  if (!battle.rules.house.built_up_area) return take_walls(battle, victor, false);
  if (&loser == &battle.walls.keeper) {
    defeat_denizens(battle, victor, fate == Fate::destroyed, in_contact);
  } else {
    defeat_garrison(battle, loser, victor, fate, in_contact);
  }
  if (in_contact && !loser.is_present() && !victor.flies()) take_walls(battle, victor, true);
}

void take_walls(Battle& battle, Element& victor, bool sacks) {
  const Square from = victor.square;
  battle.walls.keeper.side = victor.side;
  if (battle.rules.house.built_up_area) move_in(battle, victor);
  battle.walls.being_sacked = sacks;
  battle.tell({Happening::takes_walls, &victor, nullptr, from});
}

void try_to_end_sack(Battle& battle) {
  constexpr int kPipsToEnd = 5;
  Walls& walls = battle.walls;
  if (!walls.being_sacked || walls.owner() != battle.mover || battle.pips < kPipsToEnd) return;
  walls.being_sacked = false;
  battle.tell({Happening::sack_ends, walls.garrison});
}

bool can_revolt(const Battle& battle) {
  const Walls& walls = battle.walls;
  return battle.rules.house.built_up_area && battle.mover == walls.first_owner &&
         walls.owner() != battle.mover && walls.garrison == nullptr && walls.keeper.is_present() &&
         battle.pips >= battle.numbers.revolt;
}

void revolt(Battle& battle) {
  battle.pips -= battle.numbers.revolt;
  battle.walls.keeper.side = battle.mover;
  battle.walls.denizens_cowed = false;
  battle.tell({.what = Happening::revolt, .who = &battle.walls.keeper, .pips = battle.numbers.revolt});
}

}  // namespace wargauge::field
