// What a commander buys.
#include <algorithm>

#include "models/campaigns/warmaster/players/endgame.hpp"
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
  for (const int place : war.sides[side].settlements) {
    if (test(place)) best = std::min(best, {steps_from_front(war, side, place), place});
  }
  return best.second;
}

// A train is lost with the first defeat, so a side may wait until it is well ahead, or has land to claim in a
// hurry.
bool is_time_for_train(const War& war, int side) {
  constexpr int kYearsOfHurry = 4;
  const Doctrine& doctrine = war.doctrine_of(side);
  return doctrine.buys_train && (leads_by(war, side, doctrine.train_lead) ||
                                 (years_left(war) <= kYearsOfHurry && races_for_land(war, side)));
}

// Only for an army that will be fit to campaign.
void equip(War& war, int side) {
  const auto is_fit = [&war](const Army& army, int price) {
    const int recruits =
        std::min(room_to_recruit(war, army), std::max(0, war.sides[army.side].talents - price));
    return 2 * (army.points + recruits * war.rules.points_per_talent) >= war.rules.capital_army;
  };
  const bool wants_train = is_time_for_train(war, side);
  while (Army* army = largest_army(war, side, [&](const Army& one) {
           return wants_train && can_buy_train(war, one) && is_fit(one, war.rules.train_cost);
         }))
    buy_train(war, *army);
  while (Army* army = largest_army(war, side, [&](const Army& one) {
           return can_mount(war, one) &&
                  (one.has_train || (is_fit(one, war.rules.mounted_cost) && !can_hope_for_train(war, side)));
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

int talents_for(const Config& rules, int points) {
  return (points + rules.points_per_talent - 1) / rules.points_per_talent;
}

void raise_raiders(War& war, int side) {
  const int wanted = war.doctrine_of(side).raiders;
  const int talents = talents_for(war.rules, war.doctrine_of(side).raider_points);
  while (war.sides[side].count_armies([](const Army& army) { return army.is_raider; }) < wanted) {
    const int place = foremost(war, side, [&](int one) { return room_to_raise(war, side, one) >= talents; });
    if (place == kNowhere) return;
    raise_army(war, side, place, talents).is_raider = true;
  }
}

// The largest first.
template <class Test>
void reinforce(War& war, int side, const Test& test) {
  const auto is_due = [&](const Army& army) { return room_to_recruit(war, army) > 0 && test(army); };
  while (Army* army = war.sides[side].talents > 0 ? largest_army(war, side, is_due) : nullptr)
    recruit(war, *army, room_to_recruit(war, *army));
}

void buy_troops(War& war, int side) {
  reinforce(war, side, [](const Army& /*any*/) { return true; });
  // A new army is safest behind the best walls.
  for (int wall = kHighestWall; wall >= 0 && may_raise_army(war, side); --wall) {
    const auto will_do = [&](int place) {
      return war.provinces[place].wall == wall && room_to_raise(war, side, place) > 0;
    };
    for (int place = foremost(war, side, will_do); place != kNowhere; place = foremost(war, side, will_do))
      raise_army(war, side, place, room_to_raise(war, side, place));
  }
}

// They come after the field armies' recruits, and not while the side has no army fit to campaign.
void raise_garrisons(War& war, int side) {
  const int garrison = war.doctrine_of(side).garrison;
  if (garrison == 0) return;
  reinforce(war, side, [&war](const Army& army) { return !is_garrison(war, army); });
  const auto is_fit = [&war](const Army& army) { return 2 * army.points >= war.rules.capital_army; };
  if (largest_army(war, side, is_fit) == nullptr || !may_raise_army(war, side)) return;
  const int talents = talents_for(war.rules, garrison);
  const auto is_due = [&](int place) {
    return war.provinces[place].armies[side] == 0 && room_to_raise(war, side, place) >= talents &&
           spare_armies(war, side) <= 0;
  };
  for (int place = foremost(war, side, is_due); place != kNowhere; place = foremost(war, side, is_due))
    raise_army(war, side, place, talents);
}

bool is_hoarding(const War& war, int side) {
  const auto is_invader = [&](const Army& enemy) {
    return war.provinces[enemy.province].owner == side || war.provinces[enemy.province].first_owner == side;
  };
  return war.sides[side].talents < war.doctrine_of(side).hoard && war.rules.talents_keep &&
         years_left(war) > 1 && std::ranges::none_of(war.sides[enemy_of(side)].armies, is_invader);
}

}  // namespace

void spend_talents(War& war, int side) {
  const Doctrine& doctrine = war.doctrine_of(side);
  if (is_hoarding(war, side)) return;
  if (doctrine.goes_abroad()) equip(war, side);
  if (largest_army(war, side, [](const Army& /*any*/) { return true; }) != nullptr) raise_raiders(war, side);
  if (!raise_walls(war, side, doctrine.walls_first) && war.rules.talents_keep) return;
  raise_garrisons(war, side);
  buy_troops(war, side);
  raise_walls(war, side, kHighestWall);
}

}  // namespace wargauge::warmaster
