#include "models/campaigns/warmaster/players/steward.hpp"

#include <algorithm>

#include "models/campaigns/warmaster/administration.hpp"
#include "models/campaigns/warmaster/players/judgement.hpp"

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

}  // namespace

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

}  // namespace wargauge::warmaster
