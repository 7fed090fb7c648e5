// Taxes, and what they buy.
#include <algorithm>
#include <cassert>

#include "models/campaigns/warmaster/rules.hpp"

namespace wargauge::warmaster {
namespace {

bool money_reaches(const War& war, int side, int province) {
  return war.provinces[province].owner == side && !war.provinces[province].besieged;
}

int room_for(const War& war, int side, int province, int points_already) {
  if (!war.provinces[province].is_settled() || !money_reaches(war, side, province)) return 0;
  return std::min(war.sides[side].talents,
                  (war.rules.max_points - points_already) / war.rules.points_per_talent);
}

int buy_points(War& war, int side, int talents) {
  const int points = talents * war.rules.points_per_talent;
  war.sides[side].talents -= talents;
  war.sides[side].ledger.bought += points;
  return points;
}

bool can_equip(const War& war, const Army& army, bool Army::*kit, int most, int price) {
  const Side& side = war.sides[army.side];
  return !(army.*kit) && side.talents >= price && money_reaches(war, army.side, army.province) &&
         side.count_armies([kit](const Army& other) { return other.*kit; }) < most;
}

void equip(War& war, Army& army, bool Army::*kit, int price, Deed deed) {
  war.sides[army.side].talents -= price;
  army.*kit = true;
  war.tell(deed, army, price);
}

}  // namespace

int income_of(const War& war, int side) {
  int income = war.sides[side].full_income;
  for (const int place : war.sides[side].settlements) {
    if (war.provinces[place].besieged) income -= income_of(war.rules, war.provinces[place]);
  }
  return income;
}

void collect_taxes(War& war, int side) {
  const int income = income_of(war, side);
  war.sides[side].talents += income;
  war.tell(Event{Deed::taxed, side, kNowhere, income});
}

int army_limit(const War& war, int side) {
  int limit = war.sides[side].provinces / war.rules.provinces_per_army;
  for (const int place : war.sides[side].settlements) {
    const bool is_city = war.provinces[place].settlement == Settlement::city;
    limit += is_city ? war.rules.armies_per_city : war.rules.armies_per_town;
  }
  return limit;
}

bool may_raise_army(const War& war, int side) {
  return war.sides[side].talents > 0 && std::ssize(war.sides[side].armies) < army_limit(war, side);
}

bool can_buy_train(const War& war, const Army& army) {
  return can_equip(war, army, &Army::has_train, war.rules.max_trains, war.rules.train_cost);
}

void buy_train(War& war, Army& army) {
  assert(can_buy_train(war, army));
  equip(war, army, &Army::has_train, war.rules.train_cost, Deed::bought_train);
}

bool can_mount(const War& war, const Army& army) {
  return can_equip(war, army, &Army::mounted, war.rules.max_mounted, war.rules.mounted_cost);
}

void mount(War& war, Army& army) {
  assert(can_mount(war, army));
  equip(war, army, &Army::mounted, war.rules.mounted_cost, Deed::mounted);
}

int room_to_recruit(const War& war, const Army& army) {
  return room_for(war, army.side, army.province, army.points);
}

int room_to_raise(const War& war, int side, int province) {
  return may_raise_army(war, side) ? room_for(war, side, province, 0) : 0;
}

void recruit(War& war, Army& army, int talents) {
  assert(talents > 0 && talents <= room_to_recruit(war, army));
  const int points = buy_points(war, army.side, talents);
  army.points += points;
  war.tell(Deed::recruited, army, points);
}

Army& raise_army(War& war, int side, int province, int talents) {
  assert(talents > 0 && talents <= room_to_raise(war, side, province));
  Army& army = war.add_army(side, province, buy_points(war, side, talents));
  war.tell(Deed::raised, army, army.points);
  return army;
}

std::optional<int> wall_price(const War& war, int side, int province) {
  const Province& site = war.provinces[province];
  if (!site.is_settled() || !money_reaches(war, side, province) || site.wall == kHighestWall ||
      site.upgrades >= war.rules.upgrades_per_year)
    return std::nullopt;
  return war.rules.wall_costs[site.wall];
}

bool can_build(const War& war, int side, int province) {
  const std::optional<int> price = wall_price(war, side, province);
  return price && *price <= war.sides[side].talents;
}

void build(War& war, int side, int province) {
  assert(can_build(war, side, province));
  Province& site = war.provinces[province];
  const int price = war.rules.wall_costs[site.wall++];
  ++site.upgrades;
  war.sides[side].talents -= price;
  war.tell(Event{Deed::built, side, province, price});
}

}  // namespace wargauge::warmaster
