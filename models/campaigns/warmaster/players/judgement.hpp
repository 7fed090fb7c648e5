// What a player makes of the board. Every figure for the enemy's points goes through `guess`.
#pragma once

#include <algorithm>

#include "models/campaigns/warmaster/rules.hpp"

namespace wargauge::warmaster {

// Nobody believes in an army larger than the rules allow.
inline double guess(const Config& rules, const Army& enemy) {
  return std::min<double>(rules.max_points, enemy.points * enemy.rumour);
}

inline bool dares(const Doctrine& doctrine, double points, double enemy) {
  return points >= doctrine.fight_ratio * enemy;
}

// Of two friends that meet, the one to be made up to strength: the mounted, then the larger, then the older.
inline bool outranks(const Army& one, const Army& other) {
  const auto rank = [](const Army& army) { return (army.mounted ? kNoLimit : 0) + army.points; };
  return 2 * rank(one) + (one.number < other.number ? 1 : 0) > 2 * rank(other);
}

// The one army that would be as hard to beat as all the enemy's in the province.
double enemy_at(const War& war, int side, int province);

// Whether the side has that many points for each that it thinks the enemy has, counting every army.
bool leads_by(const War& war, int side, double ratio);

// Whether these points would assault the enemy's settlement rather than wait.
bool dares_assault(const War& war, int side, int points, int province);

// Nobody saves up for one, or waits at home for a lead that may never come.
bool can_hope_for_train(const War& war, int side);

// A small army, other than the side's largest, that is kept to man a settlement's walls.
bool is_garrison(const War& war, const Army& army);

// The armies in its own land, raiders apart, beyond one for each settlement. Below 0, some must stand empty.
int spare_armies(const War& war, int side);

// Whether its owner cannot afford to lose this settlement.
bool is_vital(const War& war, int place);

// From the nearest of the enemy's settlements.
int steps_from_front(const War& war, int side, int province);

}  // namespace wargauge::warmaster
