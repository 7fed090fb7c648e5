#include "models/campaigns/warmaster/sieges.hpp"

#include <algorithm>
#include <cassert>

namespace wargauge::warmaster {
namespace {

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

bool can_lay_siege(const War& war, const Army& army) {
  const Province& province = war.provinces[army.province];
  return war.is_free(army) && province.shelters(enemy_of(army.side)) && !province.besieged &&
         army.mp >= war.rules.lay_mp && is_invested(war, army.province);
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
  return war.rules.assault_allowed && war.is_free(army) && province.besieged && province.owner != army.side &&
         army.mp >= war.rules.assault_mp;
}

void assault(War& war, Army& army) {
  assert(can_assault(war, army));
  army.mp -= war.rules.assault_mp;
  army.assaults = true;
  war.make_contact(army);
  pin_enemies(war, army);
  war.tell(Deed::assaulted, army);
}

bool can_sally(const Army& army) { return army.points > 0 && army.inside && !army.pinned; }

void sally(War& war, Army& army) {
  assert(can_sally(army));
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
  war.tell({how, enemy_of(loser), province});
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
      war.tell({Deed::siege_lifted, province.owner, place});
    } else if (must_surrender(war, place)) {
      take_settlement(war, place, Deed::starved);
    }
  }
}

}  // namespace wargauge::warmaster
