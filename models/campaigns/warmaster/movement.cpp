// What an army may do in its move: marches, claims and sieges.
#include <algorithm>
#include <cassert>

#include "models/campaigns/warmaster/rules.hpp"

namespace wargauge::warmaster {
namespace {

Cost retreat_cost(const Config& rules) { return {rules.retreat_mp, rules.retreat_attrition}; }

void answer(War& war, Army& army, const Army& intruder) {
  switch (war.gives_orders(army.side) ? war.players[army.side]->respond(war, army, intruder)
                                      : Stance::fight) {
    case Stance::fight:
      army.pinned = true;
      war.tell(Deed::stood, army);
      break;
    case Stance::shelter:
      assert(can_shelter(war, army));
      army.inside = true;
      war.tell(Deed::sheltered, army);
      break;
    case Stance::retreat:
      assert(can_retreat(war, army));
      army.mp -= war.rules.retreat_mp;
      army.has_retreated = true;
      war.shift(army, refuge_for(war, army), war.rules.retreat_attrition, Loss::retreat, Deed::retreated);
      break;
  }
}

bool is_invested(const War& war, int province) {
  const int owner = war.provinces[province].owner;
  return war.points_at(enemy_of(owner), province) >=
         war.rules.min_siege_ratio * war.points_at(owner, province);
}

void pin_enemies(War& war, const Army& army) {
  for (Army& enemy : war.sides[enemy_of(army.side)].armies) {
    if (enemy.is_at(army.province)) enemy.pinned = true;
  }
}

int nearest_safe_province(const War& war, const Army& army) {
  int nearest = kNowhere;
  for (int place = 0; place < war.map.size(); ++place) {
    if (!war.provinces[place].is_safe_for(army.side)) continue;
    if (nearest == kNowhere ||
        war.map.distance(army.province, place) < war.map.distance(army.province, nearest))
      nearest = place;
  }
  return nearest;
}

void turn_out(War& war, Army& garrison) {
  const int haven = war.rules.garrisons_fate == GarrisonsFate::marches_out
                        ? nearest_safe_province(war, garrison)
                        : kNowhere;
  if (haven == kNowhere) return war.suffer(garrison, garrison.points, Loss::capture, Deed::captured);
  war.shift(garrison, haven, 0, Loss::capture, Deed::marched_out);
}

}  // namespace

bool can_march(const War& war, const Army& army, int to) {
  return war.is_free(army) && war.map.distance(army.province, to) == 1 && !is_barred(war, army.side, to) &&
         can_pay(army, entry_cost(war.rules, army, war.provinces[to]));
}

void march(War& war, Army& army, int to) {
  assert(can_march(war, army, to));
  const Cost cost = entry_cost(war.rules, army, war.provinces[to]);
  army.mp -= cost.mp;
  war.shift(army, to, cost.points, Loss::march, Deed::marched);
  if (!war.provinces[to].has_enemy_of(army.side)) return;
  bool opposed = false;
  for (Army& enemy : war.sides[enemy_of(army.side)].armies) {
    if (!enemy.is_at(to) || enemy.inside) continue;
    if (!enemy.pinned) answer(war, enemy, army);
    opposed = opposed || enemy.pinned;
  }
  if (opposed) war.make_contact(army);
}

bool can_force_march(const War& war, const Army& army) {
  return war.is_free(army) && war.rules.forced_mp > 0 && army.forced_marches < war.rules.forced_limit &&
         army.points > war.rules.forced_attrition;
}

void force_march(War& war, Army& army) {
  assert(can_force_march(war, army));
  ++army.forced_marches;
  army.mp += war.rules.forced_mp;
  war.suffer(army, war.rules.forced_attrition, Loss::march, Deed::forced_march);
}

bool can_claim(const War& war, const Army& army) {
  return war.is_free(army) && is_claimable(war, army.side, army.province) &&
         can_pay(army, claim_cost(war.rules));
}

void claim(War& war, Army& army) {
  assert(can_claim(war, army));
  army.mp -= war.rules.claim_mp;
  war.give(army.province, army.side);
  war.suffer(army, war.rules.claim_attrition, Loss::claim, Deed::claimed);
}

bool can_meet(const Army& one, const Army& other) {
  return &one != &other && one.side == other.side && one.points > 0 && other.is_at(one.province) &&
         !one.pinned && !other.pinned;
}

void transfer(War& war, Army& from, Army& to, int points) {
  assert(can_meet(from, to) && points > 0 && points <= from.points &&
         to.points + points <= war.rules.max_points);
  if (points == from.points && from.has_train && !to.has_train) hand_over_train(war, from, to);
  from.points -= points;
  to.points += points;
  war.tell(Deed::transferred, from, points, &to);
  if (from.points == 0) war.remove(from);
}

void hand_over_train(War& war, Army& from, Army& to) {
  assert(can_meet(from, to) && from.has_train && !to.has_train);
  std::swap(from.has_train, to.has_train);
  war.tell(Deed::handed_train, from, 0, &to);
}

int steps_to_shelter(const War& war, int side, int from) {
  int fewest = map::Map::kNoWay;
  for (const int place : war.sides[side].settlements) {
    if (!war.provinces[place].has_enemy_of(side)) fewest = std::min(fewest, war.map.distance(from, place));
  }
  return fewest;
}

int refuge_for(const War& war, const Army& army, int owner) {
  int refuge = kNowhere;
  std::pair<int, int> best;
  for (const int place : war.map.borders(army.province)) {
    const Province& province = war.provinces[place];
    if (province.owner != owner || province.has_enemy_of(army.side)) continue;
    const std::pair rank(steps_to_shelter(war, army.side, place), -province.wall);
    if (refuge == kNowhere || rank < best) std::tie(refuge, best) = std::pair(place, rank);
  }
  return refuge;
}

bool can_retreat(const War& war, const Army& army) {
  return can_pay(army, retreat_cost(war.rules)) && refuge_for(war, army) != kNowhere;
}

int winter_loss(const War& war, const Army& army) {
  const bool spared =
      can_shelter(war, army) || (war.provinces[army.province].besieged && !war.rules.besiegers_winter);
  return spared ? 0 : war.rules.winter_attrition;
}

bool can_lay_siege(const War& war, const Army& army) {
  const Province& province = war.provinces[army.province];
  return war.is_free(army) && war.may_attack(army.side) && province.shelters(enemy_of(army.side)) &&
         !province.besieged && army.mp >= war.rules.lay_mp && is_invested(war, army.province);
}

void lay_siege(War& war, Army& army) {
  assert(can_lay_siege(war, army));
  Province& province = war.provinces[army.province];
  army.mp -= war.rules.lay_mp;
  province.besieged = true;
  province.siege_laid = war.round;
  war.tell(Deed::laid_siege, army);
}

bool can_assault(const War& war, const Army& army) {
  const Province& province = war.provinces[army.province];
  return war.rules.assault_allowed && war.is_free(army) && war.may_attack(army.side) && province.besieged &&
         province.owner != army.side && army.mp >= war.rules.assault_mp;
}

void assault(War& war, Army& army) {
  assert(can_assault(war, army));
  army.mp -= war.rules.assault_mp;
  army.assaults = true;
  war.make_contact(army);
  pin_enemies(war, army);
  war.tell(Deed::assaulted, army);
}

bool can_sally(const War& war, const Army& army) {
  return army.points > 0 && army.inside && !army.pinned && war.may_attack(army.side);
}

void sally(War& war, Army& army) {
  assert(can_sally(war, army));
  army.inside = false;
  army.came_from = army.province;
  war.make_contact(army);
  pin_enemies(war, army);
  war.tell(Deed::sallied, army);
}

int round_of_surrender(const Config& rules, const Province& province, int round_laid) {
  const int food = province.wall == 0 ? 0 : rules.food_seasons[province.wall - 1];
  return round_laid + std::max(0, food - (rules.count_first_season ? 1 : 0));
}

bool must_surrender(const War& war, int province) {
  const Province& place = war.provinces[province];
  return place.besieged && (war.round >= round_of_surrender(war.rules, place, place.siege_laid) ||
                            (!war.rules.empty_resists && place.armies[place.owner] == 0));
}

void take_settlement(War& war, int province, Deed how) {
  Province& place = war.provinces[province];
  const int loser = place.owner;
  place.besieged = false;
  place.wall = std::max(0, place.wall - war.rules.wall_damage);
  war.give(province, war.rules.needs_claim ? kNobody : enemy_of(loser));
  war.tell(Event{how, enemy_of(loser), province});
  for (Army& army : war.sides[loser].armies) {
    if (army.is_at(province) && army.inside) turn_out(war, army);
  }
}

void press_sieges(War& war) {
  for (const int place : war.settlements) {
    Province& province = war.provinces[place];
    if (!province.besieged) continue;
    if (!is_invested(war, place)) {
      province.besieged = false;
      war.tell(Event{Deed::siege_lifted, province.owner, place});
    } else if (must_surrender(war, place)) {
      take_settlement(war, place, Deed::starved);
    }
  }
}

}  // namespace wargauge::warmaster
