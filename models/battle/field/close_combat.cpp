#include "models/battle/field/rules.hpp"

#include <boost/container/static_vector.hpp>

#include "models/battle/field/factors.hpp"
#include "models/battle/field/movement.hpp"

namespace wargauge::field {
namespace {

void settle(Battle& battle, Element& one, int ones_factor, Element& other, int others_factor) {
  const std::array<Score, 2> scores = {{{d6(battle.dice), ones_factor}, {d6(battle.dice), others_factor}}};
  battle.tell({.what = Happening::fights, .who = &one, .other = &other, .scores = scores});
  const Margin margin = margin_of(scores[0].total(), scores[1].total());
  if (margin < Margin::tied) defeat(battle, one, other, margin == Margin::doubled, true);
  if (margin > Margin::tied) defeat(battle, other, one, margin == Margin::doubles, true);
}

int overlaps(const Battle& battle, const Element& element) {
  return threats_to(battle, stance_of(element)).count * battle.numbers.overlap;
}

int factor_in_the_open(const Battle& battle, const Element& element, const Element& enemy) {
  return close_factor(battle, stance_of(element), enemy) + overlaps(battle, element);
}

// The best of those at the walls fights, and the others help. Aerials can do nothing there alone.
void storm(Battle& battle) {
  Element* holder = holder_of(battle.walls);
  Element* foremost = nullptr;
  Element* on_foot = nullptr;
  int best = 0;
  int stormers = 0;
  for (Element& element : battle.army(enemy_of(battle.walls.owner()))) {
    if (!element.is_fielded() || !battle.is_storming(element)) continue;
    ++stormers;
    if (!element.flies()) on_foot = &element;
    if (holder == nullptr) continue;
    const int factor = storming_factor(battle, stance_of(element), *holder) + overlaps(battle, element);
    if (foremost != nullptr && factor <= best) continue;
    foremost = &element;
    best = factor;
  }
  if (on_foot == nullptr) return;
  if (holder == nullptr) return take_walls(battle, *on_foot, false);
  settle(battle, *foremost, best, *holder, holding_factor(battle, *holder, stance_of(*foremost), stormers));
}

void take_off(Battle& battle, Element& element, Fate fate) {
  battle.remove(element, fate == Fate::destroyed ? State::destroyed
                         : fate == Fate::leaves  ? State::left
                                                 : State::ensorcelled);
}

// These two return what came of it, since an element may be blocked or run off the board.
Fate recoil(Battle& battle, Element& element) {
  const Direction back = -element.facing;
  if (threats_to(battle, stance_of(element)).pinned) return Fate::destroyed;
  if (battle.occupants[element.square + back] == kEdge) return Fate::leaves;
  if (!has_room_to_recoil(battle, element, element.square, element.facing)) return Fate::destroyed;
  Square room = element.square + back;
  while (!battle.is_free(room)) room += back;
  for (; room != element.square + back; room -= back) {
    Element& pushed = battle.at(room - back);
    battle.put(pushed, room, pushed.facing);
    battle.tell({Happening::pushed_back, &pushed, nullptr, room - back});
  }
  battle.put(element, room, element.facing);
  return Fate::recoils;
}

// It passes through friends; aerials and sneakers, through enemies too.
Fate flee(Battle& battle, Element& element) {
  const Direction back = -element.facing;
  const bool slips = element.flies() || element.is(Special::sneaker);
  if (!slips && threats_to(battle, stance_of(element)).pinned) return Fate::destroyed;
  Square halt = element.square;
  Square square = element.square + back;
  for (int run = step_length(back); run <= battle.numbers.flight; run += step_length(back), square += back) {
    if (battle.occupants[square] == kEdge) return Fate::leaves;
    const bool bears = battle.occupants[square] != kWall && can_stand(battle, *element.troop, square);
    if ((!bears && !element.flies()) || (!slips && battle.holds(square, enemy_of(element.side)))) break;
    if (bears && battle.is_free(square)) halt = square;
  }
  if (halt == element.square) return Fate::destroyed;
  battle.put(element, halt, element.facing);
  return Fate::flees;
}

void pursue(Battle& battle, Element& victor) {
  const Square from = victor.square;
  if (!victor.is_fielded() || !victor.troop->pursues || !battle.is_free(victor.front()) ||
      !can_stand(battle, *victor.troop, victor.front()))
    return;
  const bool has_rank = has_second_rank(battle, stance_of(victor));
  battle.put(victor, victor.front(), victor.facing);
  if (has_rank) battle.put(battle.at(from - victor.facing), from, victor.facing);
  battle.tell({Happening::pursues, &victor, nullptr, from});
}

}  // namespace

void turn_to_face(Battle& battle) {
  for (const Side side : {battle.mover, enemy_of(battle.mover)}) {
    for (const Element& element : battle.army(side)) {
      if (!element.is_fielded() || !battle.holds(element.front(), enemy_of(side))) continue;
      Element& enemy = battle.at(element.front());
      if (!battle.is_locked(enemy)) enemy.facing = -element.facing;
    }
  }
}

void fight_close_combats(Battle& battle) {
  boost::container::static_vector<std::pair<Element*, Element*>, kMostElements> pairs;
  for (Element& element : battle.army(battle.mover)) {
    if (element.is_fielded() && battle.is_locked(element))
      pairs.emplace_back(&element, &battle.at(element.front()));
  }
  storm(battle);
  for (const auto& [one, other] : pairs) {
    if (!one->is_fielded() || !other->is_fielded() || one->front() != other->square) continue;
    settle(battle, *one, factor_in_the_open(battle, *one, *other), *other,
           factor_in_the_open(battle, *other, *one));
  }
}

bool has_room_to_recoil(const Battle& battle, const Element& element, Square square, Direction facing) {
  for (const Element* last = &element;; last = &battle.at(square)) {
    square -= facing;
    if (!can_stand(battle, *last->troop, square)) return false;
    if (battle.is_free(square)) return true;
    if (!battle.holds(square, element.side) || battle.at(square).facing != facing) return false;
  }
}

void defeat(Battle& battle, Element& loser, Element& victor, bool doubled, bool in_contact) {
  const bool charged = in_contact && loser.moved && loser.side == battle.mover;
  const int circumstances = (in_contact ? kInContact : 0) +
                            (battle.has(loser.square, kBadGoing) ? kInBadGoing : 0) +
                            (charged ? kCharged : 0);
  Fate fate = doubled ? Fate::destroyed : fate_when_beaten(loser, victor, circumstances);
  if (!can_harm(victor, loser)) fate = Fate::unharmed;
  if (loser.state == State::within_walls && can_harm(victor, loser))
    return defeat_within_walls(battle, loser, victor, fate, in_contact);

  const Square from = loser.square;
  const bool has_rank = in_contact && loser.is_fielded() && has_second_rank(battle, stance_of(loser));
  const char* reason =
      doubled ? ", with half the enemy's total or less" : ", as its type is by such a defeat";
  if (fate != Fate::destroyed) reason = ", being flanked or blocked behind";
  if (fate == Fate::recoils)
    fate = recoil(battle, loser);
  else if (fate == Fate::flees)
    fate = flee(battle, loser);
  if (fate >= Fate::leaves) take_off(battle, loser, fate);
  battle.tell({.what = Happening::suffers,
               .who = &loser,
               .other = &victor,
               .from = from,
               .fate = fate,
               .reason = reason});
  if (fate == Fate::destroyed && has_rank) {
    Element& rank = battle.at(from - loser.facing);
    take_off(battle, rank, fate);
    battle.tell({.what = Happening::suffers,
                 .who = &rank,
                 .other = &victor,
                 .from = rank.square,
                 .fate = fate,
                 .reason = ", with its front rank"});
  }
  if (in_contact) pursue(battle, victor);
}

}  // namespace wargauge::field
