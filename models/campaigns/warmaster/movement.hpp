// What an army may do in its move, short of a siege. Each deed has a test of whether it is allowed, which
// must come first.
#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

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

// Each enemy army in the open then fights, shelters or retreats. If any fights, the mover is pinned with it.
bool can_march(const War& war, const Army& army, int to);
void march(War& war, Army& army, int to);

bool can_force_march(const War& war, const Army& army);
void force_march(War& war, Army& army);

inline Cost claim_cost(const Config& rules) { return {rules.claim_mp, rules.claim_attrition}; }
bool is_claimable(const War& war, int side, int province);
bool can_claim(const War& war, const Army& army);
void claim(War& war, Army& army);

// Friends in one province may pass points, or a Supply Train, for nothing. An army that gives all its points
// gives its train too, unless the other has one.
bool can_meet(const Army& one, const Army& other);
void transfer(War& war, Army& from, Army& to, int points);
void hand_over_train(War& war, Army& from, Army& to);

// To the nearest of the side's settlements that has no enemy at its gates.
int steps_to_shelter(const War& war, int side, int from);

// The neighbouring province, owned and clear of enemies, that is nearest to shelter; or kNowhere.
int refuge_for(const War& war, const Army& army);

inline bool can_shelter(const War& war, const Army& army) {
  return war.provinces[army.province].shelters(army.side);
}
bool can_retreat(const War& war, const Army& army);

// What it would lose if Winter began now.
int winter_loss(const War& war, const Army& army);

}  // namespace wargauge::warmaster
