// What a player makes of the board. Every figure for the enemy's points goes through `guess`.
#pragma once

#include <algorithm>

#include "models/campaigns/warmaster/movement.hpp"

namespace wargauge::warmaster {

// Nobody believes in an army larger than the rules allow.
inline double guess(const Config& rules, const Army& enemy) {
  return std::min<double>(rules.max_points, enemy.points * enemy.rumour);
}

inline bool dares(const Config& rules, double points, double enemy) {
  return points >= rules.fight_ratio * enemy;
}

// Of two friends that meet, the one to be made up to strength.
inline bool outranks(const Army& one, const Army& other) {
  return std::tuple(one.mounted, one.points, -one.number) >
         std::tuple(other.mounted, other.points, -other.number);
}

// The one army that would be as hard to beat as all the enemy's in the province.
double enemy_at(const War& war, int side, int province);

double strongest_enemy(const War& war, int side);

// The strongest enemy that could come to the province in one season. Unless `even_from_home`, those that are
// still in their own settlements are passed over.
double threat_to(const War& war, int side, int province, bool even_from_home);

// Whether these points would assault the enemy's settlement rather than wait.
bool dares_assault(const War& war, int side, int points, int province);

// Nobody saves up for one.
bool can_hope_for_train(const War& war, int side);

// Whether its owner cannot afford to lose this settlement.
bool is_vital(const War& war, int place);

// A rough reckoning of a march, with no forcing.
struct Journey {
  int seasons = 0;  // after this one
  int points = 0;   // lost on the way, Winters included
};

// To the province, and until `deed` is paid there.
Journey reckon(const War& war, const Army& army, int target, Cost deed);

// From the nearest of the enemy's settlements.
int steps_from_front(const War& war, int side, int province);

}  // namespace wargauge::warmaster
