// The rules. Each deed and each purchase has a test of whether it is allowed, which must come first.
#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// Lays out a grid's features, sites the capitals, drafts the rest, and musters the armies.
void set_up(War& war);

// The order of play (system.cpp).

// Both sides collect taxes and spend them, and hear new rumours of each other's armies.
void administer(War& war);

// What the enemy takes the side's armies for, until the next Administration.
void spread_rumours(War& war, int side);

// Gives the armies their movement points; Winter takes its toll.
void begin_season(War& war);

// Returns who moves first.
int roll_initiative(const War& war);

// The sides take turns, an army at a time.
void move_armies(War& war, int first);

// Battles, sieges and elimination. Then it is the next round.
void end_season(War& war);

// A season: the roll, and then all of those, with the Administration in Spring only.
void play_round(War& war);

bool is_conquest(const War& war);
bool is_over(const War& war);

// The last side standing, or the one ahead on settlements, then provinces, then points; or kNobody.
int leader(const War& war);

// Taxes, and what they buy (administration.cpp).

// In Talents a year. A besieged settlement pays nothing.
int income_of(const War& war, int side);
void collect_taxes(War& war, int side);

// A side that falls below its limit keeps its armies.
int army_limit(const War& war, int side);
bool may_raise_army(const War& war, int side);

bool can_buy_train(const War& war, const Army& army);
void buy_train(War& war, Army& army);

bool can_mount(const War& war, const Army& army);
void mount(War& war, Army& army);

// The most Talents that can be spent on recruits for this army, or on a new one in this province.
int room_to_recruit(const War& war, const Army& army);
int room_to_raise(const War& war, int side, int province);
void recruit(War& war, Army& army, int talents);
Army& raise_army(War& war, int side, int province, int talents);

// The price of the next level of wall; none if it may not be built this year at any price.
std::optional<int> wall_price(const War& war, int side, int province);
bool can_build(const War& war, int side, int province);
void build(War& war, int side, int province);

// What an army may do in its move (movement.cpp).

struct Cost {
  int mp = 0;
  int points = 0;

  auto operator<=>(const Cost&) const = default;
};

// No army may volunteer for a loss that would end it.
inline bool can_pay(const Army& army, Cost cost) { return army.mp >= cost.mp && army.points > cost.points; }

inline int allowance(const Config& rules, const Army& army, Season season) {
  return rules.season_mp[static_cast<int>(season)] + (army.mounted ? rules.mounted_mp : 0);
}

inline Cost entry_cost(const Config& rules, const Army& army, const Province& province) {
  Cost cost = {rules.own_mp, rules.own_attrition};
  if (province.owner != army.side) {
    cost = army.has_train ? Cost{rules.supplied_mp, rules.supplied_attrition}
                          : Cost{rules.unsupplied_mp, rules.unsupplied_attrition};
  }
  if (province.has_enemy_of(army.side)) cost.mp = rules.contact_mp + (rules.contact_additive ? cost.mp : 0);
  return cost;
}

// No army may enter a province that holds an enemy who has a bye.
inline bool is_barred(const War& war, int side, int province) {
  return !war.may_attack(side) && war.provinces[province].has_enemy_of(side);
}

// Each enemy army in the open then fights, shelters or retreats. If any fights, the mover is pinned with it.
bool can_march(const War& war, const Army& army, int to);
void march(War& war, Army& army, int to);

bool can_force_march(const War& war, const Army& army);
void force_march(War& war, Army& army);

inline Cost claim_cost(const Config& rules) { return {rules.claim_mp, rules.claim_attrition}; }
inline bool is_claimable(const War& war, int side, int province) {
  const Province& land = war.provinces[province];
  return land.land != Land::wild && land.owner != side && !land.has_enemy_of(side) &&
         !(land.shelters(enemy_of(side)) && (war.rules.empty_resists || land.besieged));
}
bool can_claim(const War& war, const Army& army);
void claim(War& war, Army& army);

// Friends in one province may pass points, or a Supply Train, for nothing. An army that gives all its points
// gives its train too, unless the other has one.
bool can_meet(const Army& one, const Army& other);
void transfer(War& war, Army& from, Army& to, int points);
void hand_over_train(War& war, Army& from, Army& to);

// To the nearest of the side's settlements that has no enemy at its gates.
int steps_to_shelter(const War& war, int side, int from);

// Of the neighbouring provinces that `owner` has and that are clear of enemies, the one that is nearest to
// shelter; or kNowhere.
int refuge_for(const War& war, const Army& army, int owner);
inline int refuge_for(const War& war, const Army& army) { return refuge_for(war, army, army.side); }

inline bool can_shelter(const War& war, const Army& army) {
  return war.provinces[army.province].shelters(army.side);
}
bool can_retreat(const War& war, const Army& army);

// What it would lose if Winter began now.
int winter_loss(const War& war, const Army& army);

// The siege lasts until no besieger is left in the province.
bool can_lay_siege(const War& war, const Army& army);
void lay_siege(War& war, Army& army);

// Pins the besieger and the garrison.
bool can_assault(const War& war, const Army& army);
void assault(War& war, Army& army);

// A garrison's whole move: it pins every enemy outside, and fights them in the field.
bool can_sally(const War& war, const Army& army);
void sally(War& war, Army& army);

// The round at whose end a siege laid in `round_laid` starves the place out.
int round_of_surrender(const Config& rules, const Province& province, int round_laid);

// At the end of this season: it is besieged, and is out of food or, where that matters, of defenders.
bool must_surrender(const War& war, int province);

// `how` is starved or stormed.
void take_settlement(War& war, int province, Deed how);

// At the season's end: sieges that are too thin lapse, and places without food surrender.
void press_sieges(War& war);

// In the order that contact was made. Each mover meets the enemies who were there before it singly, strongest
// first, for as long as it wins.
void fight_battles(War& war);

}  // namespace wargauge::warmaster
