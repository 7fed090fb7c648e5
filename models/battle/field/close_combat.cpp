#include "models/battle/field/close_combat.hpp"

#include <boost/container/static_vector.hpp>

#include "models/battle/field/factors.hpp"
#include "models/battle/field/fates.hpp"
#include "models/battle/field/walls.hpp"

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

}  // namespace wargauge::field
