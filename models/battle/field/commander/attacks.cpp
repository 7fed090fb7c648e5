#include "models/battle/field/commander/commander.hpp"

#include <bit>
#include <boost/container/static_vector.hpp>

#include "models/battle/field/commander/judgement.hpp"
#include "models/battle/field/movement.hpp"
#include "models/battle/field/rules.hpp"

namespace wargauge::field {
namespace {

enum class Aim { charge, flank, overlap, storm, spell };

struct Order {
  Aim aim = Aim::charge;
  Square square = 0;
  Direction facing = 0;
  Element* target = nullptr;
  Element* element = nullptr;
  int cost = 0;
  Gain gain = 0;
};

class Staff {
 public:
  explicit Staff(Battle& battle) : battle_(battle), side_(battle.mover), daring_(daring(battle)) {
    for (Element& element : battle.army(side_)) {
      if (element.is_fielded() && !element.moved && !battle.is_engaged(element)) {
        free_.push_back(
            {&element, element.square,
             std::max(element.troop->move, battle.has(element.square, kRoad) ? battle.numbers.road : 0)});
      } else if (element.troop->lurks() && element.state != State::ensorcelled &&
                 arrival_cost(battle, element).value_or(kNoWay) <= battle.pips) {
        lurkers_.push_back({.element = &element, .cost = *arrival_cost(battle, element)});
      } else if (element.is_fielded() && battle.is_storming(element)) {
        ++stormers_;
      }
    }
  }

  void give_orders() {
    for (Element& enemy : battle_.army(enemy_of(side_))) {
      if (enemy.is_fielded()) plan_against(enemy);
    }
    if (battle_.walls.owner() != side_) plan_assaults();
    for (const Free& free : free_) {
      if (free.element->is(Special::magician)) plan_spells(*free.element);
    }
    while (battle_.pips > 0 && !orders_.empty()) {
      const auto best = std::max_element(
          orders_.begin(), orders_.end(),
          [](const Order& one, const Order& other) { return one.gain * other.cost < other.gain * one.cost; });
      const Order order = *best;
      *best = orders_.back();
      orders_.pop_back();
      if (is_possible(order)) carry_out(order);
    }
  }

 private:
  static constexpr int kNoWay = 1000;

  // An element with no orders yet.
  struct Free {
    Element* element;
    Square square = 0;
    int reach = 0;
    int cost = 0;  // worked out when first wanted
  };
  using Takers = boost::container::static_vector<const Free*, kMostElements>;

  void add(Order order) {
    if (order.element->is_general && order.aim != Aim::spell) order.gain -= kGeneralsCaution;
    if (order.gain > 0 && order.cost <= battle_.pips && orders_.size() < orders_.capacity())
      orders_.push_back(order);
  }

  // It is lifted from the board meanwhile, or it might count as its own second rank.
  Gain weigh_charge(const Order& order, const Footings& footings) {
    const Element& element = *order.element;
    if (element.is_fielded()) battle_.occupants[element.square] = kNobody;
    const Gain gain = gain_from_fight(battle_, {element, order.square, order.facing}, footings, true);
    if (element.is_fielded()) battle_.occupants[element.square] = static_cast<std::uint8_t>(element.id);
    return gain + daring_;
  }

  // What one more threat to an enemy adds to the fight that it is already in.
  Gain weigh_help(const Order& order) const {
    const Element& enemy = *order.target;
    const Stance helped = stance_of(battle_.at(enemy.front()));
    const Footings now = footings_of(battle_, helped);
    Footings then = now;
    const bool is_overlapped = order.aim == Aim::flank && order.facing != enemy.facing &&
                               battle_.is_faced(order.square, enemy.facing, enemy.side);
    then.enemy.threats += is_overlapped ? 0 : 1;
    then.enemy.is_trapped |= order.aim == Aim::flank;
    return gain_from_fight(battle_, helped, then, helped.element.moved) -
           gain_from_fight(battle_, helped, now, helped.element.moved);
  }

  // Those who might get there, as the crow flies, with the PIPs that are left.
  Takers takers_of(const Order& order) {
    Takers takers;
    std::uint32_t near = 0;
    for (const Free& free : free_)
      near |= (paces(free.square, order.square) <= free.reach ? 1U : 0U) << (&free - free_.data());
    for (; near != 0; near &= near - 1) {
      Free& free = free_[std::countr_zero(near)];
      if (free.cost == 0) free.cost = move_cost(battle_, *free.element);
      if (free.cost <= battle_.pips && !free.element->moved) takers.push_back(&free);
    }
    for (Free& lurker : lurkers_) {
      if (order.aim != Aim::overlap && !lurker.element->moved &&
          can_ambush(battle_, *lurker.element, order.square, *order.target))
        takers.push_back(&lurker);
    }
    return takers;
  }

  void offer(Order order) {
    const Takers takers = takers_of(order);
    if (takers.empty()) return;
    const bool charges = order.aim == Aim::charge;
    const Footings footings =
        charges ? footings_of(battle_, {*takers.front()->element, order.square, order.facing}) : Footings();
    const Gain help = charges ? 0 : weigh_help(order);
    for (const Free* taker : takers) {
      order.element = taker->element;
      order.cost = taker->cost;
      order.gain = charges ? weigh_charge(order, footings) : help;
      add(order);
    }
  }

  void plan_against(Element& enemy) {
    const bool is_locked = battle_.is_locked(enemy);
    const Direction right = right_of(enemy.facing);
    for (const Direction side : {enemy.facing, right, -right, -enemy.facing}) {
      if (battle_.is_free(enemy.square + side))
        offer({is_locked ? Aim::flank : Aim::charge, enemy.square + side, -side, &enemy});
    }
    for (const Direction side : {right, -right}) {
      if (is_locked && battle_.is_free(enemy.square + side) && battle_.is_free(enemy.front() + side))
        offer({Aim::overlap, enemy.front() + side, -enemy.facing, &enemy});
    }
  }

  // Each is offered the stretch of wall nearest to it, and those on either side.
  void plan_assaults() {
    for (const Free& free : free_) {
      Element& element = *free.element;
      const Square wall = battle_.walls.area.nearest(element.square);
      if (gap(element.square, wall) > free.reach || (element.flies() && stormers_ == 0)) continue;
      const Direction facing = towards(element.square, wall);
      for (const Direction aside : {0, right_of(facing), -right_of(facing)}) {
        Order order{Aim::storm, wall - facing + aside,      facing, nullptr,
                    &element,   move_cost(battle_, element)};
        if (battle_.occupants[wall + aside] != kWall ||
            !(battle_.is_free(order.square) || order.square == element.square))
          continue;
        order.gain = gain_from_storming(battle_, {element, order.square, facing}, stormers_ + 1);
        add(order);
      }
    }
  }

  void plan_spells(Element& magician) {
    for (Element& enemy : battle_.army(enemy_of(side_))) {
      if (can_bespell(battle_, magician, enemy))
        add({Aim::spell, 0, 0, &enemy, &magician, battle_.numbers.spell,
             gain_from_spell(battle_, magician, enemy)});
    }
  }

  bool is_possible(const Order& order) const {
    const Element& element = *order.element;
    if (order.cost > battle_.pips || element.moved) return false;
    if (order.aim == Aim::spell) return can_bespell(battle_, element, *order.target);
    if (order.square == element.square && element.is_fielded()) return true;
    return battle_.is_free(order.square) &&
           (!element.is_fielded() || can_reach(battle_, element, order.square));
  }

  void carry_out(const Order& order) {
    Element& element = *order.element;
    if (order.aim == Aim::spell) {
      cast_spell(battle_, element, *order.target);
    } else if (element.is_fielded()) {
      make_move(battle_, element, order.square, order.facing, order.cost);
    } else {
      bring_on(battle_, element, order.square, order.facing);
    }

    // A spell's target is left to the spell. One that has been charged has new flanks to attack.
    const bool takes_target = order.aim == Aim::charge || order.aim == Aim::spell;
    orders_.erase(
        std::remove_if(orders_.begin(), orders_.end(),
                       [&](const Order& other) {
                         return other.element == &element ||
                                (takes_target && other.target == order.target && other.aim != Aim::spell);
                       }),
        orders_.end());
    if (order.aim != Aim::charge) return;
    order.target->facing = -order.facing;
    if (battle_.pips > 0) plan_against(*order.target);
  }

  Battle& battle_;
  Side side_;
  Gain daring_;
  boost::container::static_vector<Free, kMostElements> free_;
  boost::container::static_vector<Free, kMostElements> lurkers_;  // that could appear
  int stormers_ = 0;
  boost::container::static_vector<Order, 256> orders_;
};

}  // namespace

void attack_singly(Battle& battle) { Staff(battle).give_orders(); }

}  // namespace wargauge::field
