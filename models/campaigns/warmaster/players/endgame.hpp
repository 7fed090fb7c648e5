// How a side plays for the time-out, which goes by settlements and then by provinces.
#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// This one included.
inline int years_left(const War& war) { return war.rules.years - war.year() + 1; }

inline bool is_endgame(const War& war, int side) { return years_left(war) <= war.doctrine_of(side).endgame; }

inline int lead_in_settlements(const War& war, int side) {
  return war.count_settlements(side) - war.count_settlements(enemy_of(side));
}

inline bool races_for_land(const War& war, int side) {
  return is_endgame(war, side) && lead_in_settlements(war, side) == 0;
}

// A side that is about to lose on time has little to keep its armies for.
inline bool is_desperate(const War& war, int side) {
  constexpr int kLastYears = 2;
  constexpr int kFarBehind = 3;  // provinces
  if (!is_endgame(war, side) || years_left(war) > kLastYears) return false;
  const int lead = lead_in_settlements(war, side);
  return lead < 0 ||
         (lead == 0 && war.sides[side].provinces + kFarBehind <= war.sides[enemy_of(side)].provinces);
}

// After the last Winter there is no year to keep troops for.
inline bool minds_winter(const War& war, int side) {
  return war.doctrine_of(side).winter_quarters && !(years_left(war) == 1 && is_endgame(war, side));
}

}  // namespace wargauge::warmaster
