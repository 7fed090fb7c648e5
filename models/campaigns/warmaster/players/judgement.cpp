#include "models/campaigns/warmaster/players/judgement.hpp"

#include <algorithm>
#include <cmath>

namespace wargauge::warmaster {

double enemy_at(const War& war, int side, int province) {
  if (!war.provinces[province].has_enemy_of(side)) return 0;
  double squares = 0;
  for (const Army& enemy : war.sides[enemy_of(side)].armies)
    squares += enemy.is_at(province) ? guess(war.rules, enemy) * guess(war.rules, enemy) : 0;
  return std::sqrt(squares);
}

bool leads_by(const War& war, int side, double ratio) {
  double theirs = 0;
  for (const Army& enemy : war.sides[enemy_of(side)].armies) theirs += guess(war.rules, enemy);
  return static_cast<double>(war.sides[side].points()) >= ratio * theirs;
}

bool dares_assault(const War& war, int side, int points, int province) {
  const Province& place = war.provinces[province];
  const double defenders = place.has_enemy_of(side) ? enemy_at(war, side, province) : war.rules.militia;
  return war.rules.assault_allowed &&
         points >= war.doctrine_of(side).assault_ratio * defenders * war.rules.wall_multiplier(place.wall);
}

bool can_hope_for_train(const War& war, int side) {
  const Doctrine& doctrine = war.doctrine_of(side);
  return war.rules.max_trains > 0 && doctrine.buys_train && doctrine.train_lead == 0 &&
         war.rules.train_cost <= income_of(war, side);
}

bool is_garrison(const War& war, const Army& army) {
  constexpr int kWorthMarching = 100;  // points over the garrison's
  const int garrison = war.doctrine_of(army.side).garrison;
  return garrison > 0 && army.points < garrison + kWorthMarching &&
         std::ranges::any_of(war.sides[army.side].armies,
                             [&army](const Army& other) { return other.points > army.points; });
}

int spare_armies(const War& war, int side) {
  const auto is_at_home = [&](const Army& army) {
    return !army.is_raider && war.provinces[army.province].owner == side;
  };
  return war.sides[side].count_armies(is_at_home) - war.count_settlements(side);
}

bool is_vital(const War& war, int place) {
  const int owner = war.provinces[place].owner;
  return war.rules.elimination == Elimination::capital_lost ? place == war.sides[owner].capital
                                                            : war.count_settlements(owner) == 1;
}

int steps_from_front(const War& war, int side, int province) {
  int fewest = map::Map::kNoWay;
  for (const int place : war.sides[enemy_of(side)].settlements)
    fewest = std::min(fewest, war.map.distance(province, place));
  return fewest;
}

}  // namespace wargauge::warmaster
