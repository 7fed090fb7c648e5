#include "models/battle/field/movement.hpp"

namespace wargauge::field {
namespace {

constexpr int kDiagonal = kPaces[1][1];

// To the nearest whole number, alike on both sides of 0.
int share_of(int whole, int part, int parts) {
  return (2 * whole * part + sign(whole) * parts) / (2 * parts);
}

int command_cost(const Battle& battle, const Element& element) {
  const Numbers& numbers = battle.numbers;
  const Element& general = battle.general(element.side);
  if (!general.is_present()) return numbers.general_gone;
  const int distance = gap(general.square, element.square);
  const bool reached = distance <= numbers.reach &&
                       (distance <= numbers.reach_unseen || in_sight(battle, general.square, element.square));
  return reached ? 0 : numbers.beyond_reach;
}

// Heads for a square by the straightest way, edging round what is in it.
class Walker {
 public:
  Walker(const Battle& battle, const Element& element)
      : battle_(battle), element_(element), march_(battle, element) {}

  Square at() const { return march_.at(); }

  bool step_towards(Square goal) {
    const Direction along = sign(row_of(goal) - row_of(at())) * kNorth;
    const Direction across = sign(file_of(goal) - file_of(at()));
    if (along != 0 && across != 0) return slant(along, across) || straight(along) || straight(across);
    const Direction ahead = along + across;
    return straight(ahead) ||
           (at() + ahead != goal && (slant(ahead, right_of(ahead)) || slant(ahead, -right_of(ahead))));
  }

 private:
  bool can_pass(Square square) const {
    const int occupant = battle_.occupants[square];
    if (occupant == kNobody) return true;
    return element_.flies() ? occupant != kEdge : element_.is(Special::sneaker) && occupant < kNobody;
  }

  // Friends on the road pass through a town, and the distance inside is free. Aerials fly over it.
  bool straight(Direction direction) {
    Square to = at() + direction;
    if (battle_.occupants[to] == kWall && battle_.has(to, kRoad) && is_lengthwise(direction) &&
        battle_.rules.house.built_up_area && battle_.walls.owner() == element_.side && !element_.flies()) {
      while (battle_.occupants[to] == kWall) to += direction;
    }
    return can_pass(to) && march_.step(to, step_length(direction));
  }

  // It cannot squeeze between two corners, unless one is a friend's.
  bool slant(Direction one, Direction other) {
    const auto is_open = [this](Square square) {
      return can_pass(square) || battle_.holds(square, element_.side);
    };
    return can_pass(at() + one + other) && (is_open(at() + one) || is_open(at() + other)) &&
           march_.step(at() + one + other, kDiagonal);
  }

  const Battle& battle_;
  const Element& element_;
  March march_;
};

}  // namespace

bool touches_enemy(const Battle& battle, Side side, Square square) {
  const auto is_hostile = [&](Direction direction) {
    return battle.holds(square + direction, enemy_of(side)) ||
           (battle.occupants[square + direction] == kWall && battle.walls.owner() != side);
  };
  return is_hostile(kNorth) || is_hostile(-kNorth) || is_hostile(kEast) || is_hostile(-kEast);
}

bool in_sight(const Battle& battle, Square from, Square to) {
  const int rows = row_of(to) - row_of(from);
  const int files = file_of(to) - file_of(from);
  const int steps = std::max(std::abs(rows), std::abs(files));
  Ground screens = kWoods;
  if (!battle.has(from, kHill) && !battle.has(to, kHill)) screens |= kHill;
  if (!battle.has(from, kWalls) && !battle.has(to, kWalls)) screens |= kWalls;
  for (int step = 1; step < steps; ++step) {
    if (battle.has(from + share_of(rows, step, steps) * kNorth + share_of(files, step, steps), screens))
      return false;
  }
  return true;
}

int move_cost(const Battle& battle, std::span<const Element* const> group) {
  int command = command_cost(battle, *group.front());
  bool is_unruly = false;
  bool are_free = battle.rules.house.free_sneakers && battle.general(group.front()->side).is_present();
  for (const Element* element : group) {
    if (command > 0 && element != group.front()) command = std::min(command, command_cost(battle, *element));
    is_unruly |= element->flies() || element->is(Special::magician);
    are_free &= element->is(Special::sneaker);
  }
  return 1 + (are_free ? 0 : command) + (is_unruly ? battle.numbers.aerial_or_magician : 0);
}

bool is_far_from_enemy(const Battle& battle, Side side, Square square) {
  return std::ranges::none_of(battle.army(enemy_of(side)), [&](const Element& enemy) {
    return enemy.is_present() &&
           gap(square, enemy.is_fielded() ? enemy.square : battle.walls.area.nearest(square)) <=
               battle.numbers.grand_tactical;
  });
}

bool can_reach(const Battle& battle, const Element& element, Square square) {
  if (!can_stand(battle, *element.troop, square)) return false;
  if (element.flies() && !element.moved) return paces(element.square, square) <= element.troop->move;
  Walker walker(battle, element);
  while (walker.at() != square) {
    if (!walker.step_towards(square)) return false;
  }
  return true;
}

Square approach(const Battle& battle, const Element& element, Square goal, int stand_off) {
  Square halt = element.square;
  for (Walker walker(battle, element); gap(walker.at(), goal) > stand_off && walker.step_towards(goal);) {
    const Square square = walker.at();
    if (battle.is_free(square) && can_stand(battle, *element.troop, square) &&
        !touches_enemy(battle, element.side, square))
      halt = square;
  }
  return halt;
}

void make_move(Battle& battle, Element& element, Square to, Direction facing, int cost) {
  const Square from = element.square;
  element.marching = battle.rules.house.grand_tactical && is_far_from_enemy(battle, element.side, from) &&
                     is_far_from_enemy(battle, element.side, to);
  element.moved = true;
  battle.put(element, to, facing);
  battle.pips -= cost;
  battle.tell({cost > 0 ? Happening::moves : Happening::follows, &element, nullptr, from, cost});
}

}  // namespace wargauge::field
