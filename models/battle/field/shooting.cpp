#include "models/battle/field/rules.hpp"

#include <boost/container/static_vector.hpp>
#include <utility>

#include "models/battle/field/factors.hpp"
#include "models/battle/field/movement.hpp"

namespace wargauge::field {
namespace {

struct Shot {
  Element* shooter;
  Element* target;
  bool is_spent = false;
};
using Shots = boost::container::static_vector<Shot, 2 * kMostElements>;

bool is_stormed(const Battle& battle) {
  return std::ranges::any_of(battle.army(enemy_of(battle.walls.owner())), [&battle](const Element& element) {
    return element.is_fielded() && battle.is_storming(element);
  });
}

// Sackers neither shoot nor are shot at, and a stronghold is proof against it.
bool town_is_in_the_fight(const Battle& battle) {
  return battle.rules.house.built_up_area && !battle.walls.being_sacked && !is_stormed(battle);
}

Element* target_from_walls(Battle& battle, const Element& shooter) {
  Element* target = nullptr;
  int least = shooter.troop->range + 1;
  if (!town_is_in_the_fight(battle)) return nullptr;
  for (Element& enemy : battle.army(enemy_of(shooter.side))) {
    if (!enemy.is_fielded()) continue;
    const Square wall = battle.walls.area.nearest(enemy.square);
    if (gap(wall, enemy.square) >= least || battle.is_engaged(enemy) || !in_sight(battle, wall, enemy.square))
      continue;
    least = gap(wall, enemy.square);
    target = &enemy;
  }
  return target;
}

Element* target_on(Battle& battle, Square square, Side shooting) {
  if (battle.holds(square, enemy_of(shooting)))
    return battle.is_engaged(battle.at(square)) ? nullptr : &battle.at(square);
  const bool is_town =
      battle.occupants[square] == kWall && battle.walls.owner() != shooting && town_is_in_the_fight(battle);
  return is_town ? holder_of(battle.walls) : nullptr;
}

Element* aim(Battle& battle, Element& element) {
  if (element.is(Special::magician)) return std::exchange(element.spell_target, nullptr);
  if (element.is(Special::artillery) && (element.moved || element.side != battle.mover)) return nullptr;
  return target_of(battle, element);
}

// Uses up every shot at `target`, and says how many there were.
int spend_shots_at(Shots& shots, const Element* target) {
  int count = 0;
  for (Shot& shot : shots) {
    if (shot.target != target || shot.is_spent) continue;
    shot.is_spent = true;
    count += shot.shooter->is_present() ? 1 : 0;
  }
  return count;
}

void suffer_backlash(Battle& battle, Element& magician) {
  if (++magician.ones_cast < 2 || !magician.is_present()) return;
  battle.remove(magician, State::ensorcelled);
  battle.tell({.what = Happening::suffers,
               .who = &magician,
               .other = &magician,
               .from = magician.square,
               .fate = Fate::ensorcelled});
}

// A shooter comes to harm only if its target shoots back. A magician always answers a spell.
void exchange(Battle& battle, Shots& shots, Element& shooter, Element& target, bool shot_back) {
  const bool is_spell = shooter.is(Special::magician);
  const int at_target = spend_shots_at(shots, &target);
  const int at_shooter = shot_back ? spend_shots_at(shots, &shooter) : 0;
  const std::array<Score, 2> scores = {
      {{d6(battle.dice), distant_factor(battle, shooter, target, at_shooter)},
       {d6(battle.dice), distant_factor(battle, target, shooter, at_target)}}};
  battle.tell({.what = Happening::shoots, .who = &shooter, .other = &target, .scores = scores});
  const Margin margin = margin_of(scores[0].total(), scores[1].total());
  if (margin > Margin::tied) defeat(battle, target, shooter, margin == Margin::doubles, false);
  if (margin < Margin::tied && (shot_back || (is_spell && target.is(Special::magician))))
    defeat(battle, shooter, target, margin == Margin::doubled, false);
  if (is_spell && scores[0].die == 1) suffer_backlash(battle, shooter);
}

}  // namespace

Element* target_of(Battle& battle, const Element& shooter) {
  if (shooter.state == State::within_walls) return target_from_walls(battle, shooter);
  if (battle.is_engaged(shooter)) return nullptr;
  Element* target = nullptr;
  int depths = shooter.troop->range / step_length(shooter.facing) + 1;
  for (const Direction aside : {0, right_of(shooter.facing), -right_of(shooter.facing)}) {
    Square square = shooter.square + aside;
    for (int depth = 1; depth <= depths && battle.occupants[square] != kEdge; ++depth) {
      square += shooter.facing;
      if (battle.is_free(square) && !battle.has(square, kWoods)) continue;
      if (Element* found = target_on(battle, square, shooter.side)) {
        target = found;
        depths = depth - 1;
      }
      break;
    }
  }
  return target;
}

bool can_bespell(const Battle& battle, const Element& magician, const Element& target) {
  if (!target.is_present()) return false;
  const Square square = target.is_fielded() ? target.square : battle.walls.area.nearest(magician.square);
  return gap(magician.square, square) <= magician.troop->range &&
         (target.is_fielded() ? !battle.is_engaged(target) : town_is_in_the_fight(battle)) &&
         in_sight(battle, magician.square, square);
}

void cast_spell(Battle& battle, Element& magician, Element& target) {
  magician.spell_target = &target;
  magician.moved = true;
  battle.pips -= battle.numbers.spell;
  battle.tell({Happening::casts, &magician, &target, magician.square, battle.numbers.spell});
}

void shoot(Battle& battle) {
  Shots shots;
  for (const Side side : {battle.mover, enemy_of(battle.mover)}) {
    for (Element& element : battle.army(side)) {
      if (element.troop->range == 0 || !element.is_present()) continue;
      if (Element* target = aim(battle, element)) shots.push_back({&element, target});
    }
  }
  // Those who shoot at each other go first.
  for (const bool duels_only : {true, false}) {
    for (const Shot& shot : shots) {
      if (shot.is_spent || !shot.shooter->is_present() || !shot.target->is_present() ||
          shot.target->side == shot.shooter->side)
        continue;
      const bool shot_back =
          duels_only && std::ranges::any_of(shots, [&shot](const Shot& other) {
            return other.shooter == shot.target && other.target == shot.shooter && !other.is_spent;
          });
      if (shot_back == duels_only) exchange(battle, shots, *shot.shooter, *shot.target, shot_back);
    }
  }
}

}  // namespace wargauge::field
