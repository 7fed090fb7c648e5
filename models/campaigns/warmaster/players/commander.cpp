// The player who follows a strategy: what it buys, the plans that it makes, and how it carries them out.
#include <algorithm>

#include "models/campaigns/warmaster/players/plans.hpp"

namespace wargauge::warmaster {
namespace {

template <class Test>
Army* largest_army(War& war, int side, const Test& test) {
  Army* largest = nullptr;
  for (Army& army : war.sides[side].armies) {
    if (!army.is_raider && test(army) && (largest == nullptr || army.points > largest->points))
      largest = &army;
  }
  return largest;
}

// Of the side's settlements that pass the test, the one nearest the enemy; or kNowhere.
template <class Test>
int foremost(const War& war, int side, const Test& test) {
  std::pair best(kNoLimit, kNowhere);
  for (const int place : war.settlements) {
    if (war.provinces[place].owner == side && test(place))
      best = std::min(best, {steps_from_front(war, side, place), place});
  }
  return best.second;
}

// Only for an army that will be fit to campaign.
void equip(War& war, int side) {
  const auto is_fit = [&war](const Army& army, int price) {
    const int recruits =
        std::min(room_to_recruit(war, army), std::max(0, war.sides[army.side].talents - price));
    return 2 * (army.points + recruits * war.rules.points_per_talent) >= war.rules.capital_army;
  };
  while (Army* army = largest_army(war, side, [&](const Army& one) {
           return war.rules.has_trains(side) && is_fit(one, war.rules.train_cost) && can_buy_train(war, one);
         }))
    buy_train(war, *army);
  while (Army* army = largest_army(war, side, [&](const Army& one) {
           return (one.has_train ||
                   (is_fit(one, war.rules.mounted_cost) && !can_hope_for_train(war, side))) &&
                  can_mount(war, one);
         }))
    mount(war, *army);
}

// The lowest walls go up first. False if it is still saving for one.
bool raise_walls(War& war, int side, int level) {
  for (int wall = 0; wall < level; ++wall) {
    const auto is_due = [&](int place) {
      return war.provinces[place].wall == wall && wall_price(war, side, place);
    };
    for (int place = foremost(war, side, is_due); place != kNowhere; place = foremost(war, side, is_due)) {
      if (!can_build(war, side, place)) return false;
      build(war, side, place);
    }
  }
  return true;
}

void raise_raiders(War& war, int side, int wanted) {
  const int talents =
      (war.rules.raider_points + war.rules.points_per_talent - 1) / war.rules.points_per_talent;
  while (war.sides[side].count_armies([](const Army& army) { return army.is_raider; }) < wanted) {
    const int place = foremost(war, side, [&](int one) { return room_to_raise(war, side, one) >= talents; });
    if (place == kNowhere) return;
    raise_army(war, side, place, talents).is_raider = true;
  }
}

void buy_troops(War& war, int side) {
  while (Army* army =
             largest_army(war, side, [&war](const Army& one) { return room_to_recruit(war, one) > 0; }))
    recruit(war, *army, room_to_recruit(war, *army));
  // A new army is safest behind the best walls.
  for (int wall = kHighestWall; wall >= 0; --wall) {
    const auto will_do = [&](int place) {
      return war.provinces[place].wall == wall && room_to_raise(war, side, place) > 0;
    };
    for (int place = foremost(war, side, will_do); place != kNowhere; place = foremost(war, side, will_do))
      raise_army(war, side, place, room_to_raise(war, side, place));
  }
}

// Spends a side's Talents: on the train and horses, any walls and raiders that come first, troops, and then
// walls.
void spend_talents(War& war, int side, const Doctrine& doctrine) {
  if (doctrine.goes_abroad) equip(war, side);
  if (largest_army(war, side, [](const Army& /*any*/) { return true; }) != nullptr)
    raise_raiders(war, side, doctrine.raiders);
  if (!raise_walls(war, side, std::max(doctrine.walls_first, war.rules.seats[side].walls_first)) &&
      war.rules.talents_keep)
    return;
  buy_troops(war, side);
  raise_walls(war, side, kHighestWall);
}

Plan first_of(const Outlook& view, std::initializer_list<Idea (*)(const Outlook&)> ideas) {
  for (const auto think : ideas) {
    if (const Idea idea = think(view)) return *idea;
  }
  return go_home(view);
}

// What the army should do next: the first idea worth having, in its strategy's order. `reach` has begun for
// it.
Plan make_plan(const War& war, const Army& army, const Doctrine& doctrine, Reach& reach) {
  Outlook view{war, army, doctrine, reach};
  if (army.inside) return {should_sally(view) ? Aim::sally : Aim::hold, army.province};
  if (army.is_raider) return first_of(view, {keep_siege, pin, raid});
  view.quarters = find_quarters(view);
  if (!doctrine.goes_abroad)
    return first_of(view, {finish_siege, relieve, keep_siege, attack, guard, pounce, join});
  if (!doctrine.looks_back)
    return first_of(view, {keep_siege, attack, pounce, claim_land, advance, relieve, join});
  return first_of(view, {finish_siege, relieve, keep_siege, attack, guard, pounce, claim_land, join, advance,
                         go_to_the_front});
}

// Friends in one province make the better army up to strength, and give it the train. An army that has
// yet to move keeps its strength from one that is done.
void regroup(War& war, Army& army, bool before_moving) {
  constexpr int kLeastTransfer = 25;  // that anyone would trouble with
  if (war.provinces[army.province].armies[army.side] < 2 || army.is_raider) return;
  for (Army& other : war.sides[army.side].armies) {
    if (!can_meet(army, other) || other.is_raider || (before_moving && other.moved && outranks(other, army)))
      continue;
    Army& senior = outranks(army, other) ? army : other;
    Army& junior = outranks(army, other) ? other : army;
    if (junior.has_train && !senior.has_train) hand_over_train(war, junior, senior);
    const int points = std::min(junior.points, war.rules.max_points - senior.points);
    if (points >= std::min(junior.points, kLeastTransfer)) transfer(war, junior, senior, points);
  }
}

// Forces the march for as long as that is needed and allowed. True if the army can then pay.
bool find_mp(War& war, Army& army, Cost cost) {
  while (army.mp < cost.mp && can_force_march(war, army)) force_march(war, army);
  return can_pay(army, cost);
}

class Commander final : public Player {
 public:
  Commander(const World& world, int side)
      : side_(side), doctrine_(doctrine_of(world.config.strategy_of(side))), reach_(world.map.size()) {}

  void spend(War& war) override { spend_talents(war, side_, doctrine_); }

  // Raiders must strike before the enemy moves, and a garrison waits to see whether relief comes.
  int urgency(const Army& army) const override {
    if (army.is_raider) return kNoLimit;
    return army.inside ? 0 : army.points;
  }

  void move(War& war, Army& army) override {
    constexpr int kMostPlans = 8;
    regroup(war, army, true);
    for (int plans = 0; plans < kMostPlans && army.points > 0 && !army.pinned; ++plans) {
      reach_.begin(war, army);
      army.plan = make_plan(war, army, doctrine_, reach_);
      if (!carry_out(war, army) || army.mp == 0) break;
    }
    regroup(war, army, false);
  }

  Stance respond(const War& war, const Army& army, const Army& intruder) override {
    if (dares(war.rules, army.points, guess(war.rules, intruder))) return Stance::fight;
    if (can_shelter(war, army)) return Stance::shelter;
    if (army.is_raider || !can_retreat(war, army)) return Stance::fight;
    // It is not chased to and fro: a second retreat must end behind walls.
    return !army.has_retreated || war.provinces[refuge_for(war, army)].is_settled() ? Stance::retreat
                                                                                    : Stance::fight;
  }

 private:
  // True if that is done with, and the army may think again.
  bool carry_out(War& war, Army& army) {
    const auto [aim, target] = army.plan;
    if (aim == Aim::sally) sally(war, army);
    if (aim == Aim::sally || aim == Aim::hold) return false;
    if (target != army.province && !walk(war, army, destination(war, army))) return false;
    if (army.province != target) return false;
    if (aim == Aim::besiege || aim == Aim::claim) return take(war, army);
    return aim == Aim::attack || aim == Aim::relieve || aim == Aim::pin;  // they retreated
  }

  // A march is forced only to arrive in time for something. Otherwise it ends as near the target as it can,
  // by the cheapest and most central way.
  int destination(const War& war, const Army& army) {
    const auto [aim, target] = army.plan;
    const bool pressing = aim != Aim::claim && aim != Aim::go_home;
    if (pressing && reach_.toll(target, {aim == Aim::besiege ? war.rules.lay_mp : 0})) return target;
    std::tuple best(war.map.distance(target, army.province), false, 0, 0, 0, army.province);
    for (const int place : reach_.provinces()) {
      const int steps = war.map.distance(target, place);
      if (steps > std::get<0>(best) || reach_.mp_to(place) > army.mp) continue;
      const std::optional<int> toll = reach_.toll(place);
      const bool opposed = war.provinces[place].has_enemy_of(side_);
      if (!toll || (opposed && !dares(war.rules, army.points - *toll, enemy_at(war, side_, place)))) continue;
      best = std::min(best,
                      {steps, opposed, *toll, reach_.mp_to(place), war.world.map.remoteness(place), place});
    }
    return std::get<5>(best);
  }

  // False if the army is stopped.
  bool walk(War& war, Army& army, int to) const {
    while (army.province != to) {
      const int step = reach_.step_towards(to, army.province);
      if (!find_mp(war, army, entry_cost(war.rules, army, war.provinces[step]))) return false;
      march(war, army, step);
    }
    return !army.pinned;
  }

  // Claims the province or besieges it. An assault is not risked on a place that is about to surrender.
  bool take(War& war, Army& army) {
    const Config& rules = war.rules;
    const auto affords = [&](Cost cost) {
      reach_.begin(war, army);
      return reach_.toll(army.province, cost) && find_mp(war, army, cost);
    };
    if (is_claimable(war, side_, army.province) && army.points > rules.claim_attrition) {
      if (!can_claim(war, army)) return false;
      claim(war, army);
      return true;
    }
    if (!war.provinces[army.province].besieged) {
      if (!affords({rules.lay_mp}) || !can_lay_siege(war, army)) return false;
      lay_siege(war, army);
    }
    if (!must_surrender(war, army.province) && dares_assault(war, side_, army.points, army.province) &&
        affords({rules.assault_mp}))
      assault(war, army);
    return false;
  }

  int side_;
  Doctrine doctrine_;
  Reach reach_;
};

}  // namespace

std::unique_ptr<Player> make_commander(const World& world, int side) {
  return std::make_unique<Commander>(world, side);
}

}  // namespace wargauge::warmaster
