#include "models/campaigns/warmaster/players/judgement.hpp"

#include <algorithm>
#include <cmath>

#include "models/campaigns/warmaster/administration.hpp"

namespace wargauge::warmaster {
namespace {

bool could_strike(const Config& rules, const Army& army, int steps) {
  const int mp_per_step = army.has_train ? rules.supplied_mp : rules.unsupplied_mp;
  return (steps - 1) * mp_per_step <= std::max(0, allowance(rules, army, Season::summer) - rules.contact_mp);
}

}  // namespace

double enemy_at(const War& war, int side, int province) {
  if (!war.provinces[province].has_enemy_of(side)) return 0;
  double squares = 0;
  for (const Army& enemy : war.sides[enemy_of(side)].armies)
    squares += enemy.is_at(province) ? guess(war.rules, enemy) * guess(war.rules, enemy) : 0;
  return std::sqrt(squares);
}

double strongest_enemy(const War& war, int side) {
  double strongest = 0;
  for (const Army& enemy : war.sides[enemy_of(side)].armies)
    strongest = std::max(strongest, guess(war.rules, enemy));
  return strongest;
}

double threat_to(const War& war, int side, int province, bool even_from_home) {
  double strongest = 0;
  for (const Army& enemy : war.sides[enemy_of(side)].armies) {
    if (could_strike(war.rules, enemy, war.map.distance(province, enemy.province)) &&
        (even_from_home || !can_shelter(war, enemy)))
      strongest = std::max(strongest, guess(war.rules, enemy));
  }
  return strongest;
}

bool dares_assault(const War& war, int side, int points, int province) {
  const Province& place = war.provinces[province];
  const double defenders = place.has_enemy_of(side) ? enemy_at(war, side, province) : war.rules.militia;
  return war.rules.assault_allowed &&
         points >= war.rules.assault_ratio * defenders * war.rules.wall_multiplier(place.wall);
}

bool can_hope_for_train(const War& war, int side) {
  return war.rules.has_trains(side) && war.rules.train_cost <= income_of(war, side);
}

bool is_vital(const War& war, int place) {
  const int owner = war.provinces[place].owner;
  return war.rules.elimination == Elimination::capital_lost ? place == war.sides[owner].capital
                                                            : war.count_settlements(owner) == 1;
}

Journey reckon(const War& war, const Army& army, int target, Cost deed) {
  Journey journey;
  int mp = army.mp;
  int here = army.province;
  const auto pay = [&](Cost cost) {
    for (int waits = 0; mp < cost.mp && waits < kSeasons; ++waits) {
      const auto season = static_cast<Season>((war.round + ++journey.seasons) % kSeasons);
      mp = allowance(war.rules, army, season);
      if (season == Season::winter && !war.provinces[here].shelters(army.side))
        journey.points += war.rules.winter_attrition;
    }
    mp = std::max(0, mp - cost.mp);
    journey.points += cost.points;
  };
  for (int steps = war.map.distance(target, here); steps > 0; --steps) {
    std::pair<Cost, int> cheapest({kNoLimit}, kNowhere);
    for (const int next : war.map.borders(here)) {
      if (war.map.distance(target, next) < steps)
        cheapest = std::min(cheapest, {entry_cost(war.rules, army, war.provinces[next]), next});
    }
    pay(cheapest.first);
    here = cheapest.second;
  }
  pay(deed);
  return journey;
}

int steps_from_front(const War& war, int side, int province) {
  int fewest = map::Map::kNoWay;
  for (const int place : war.settlements) {
    if (war.provinces[place].owner == enemy_of(side))
      fewest = std::min(fewest, war.map.distance(province, place));
  }
  return fewest;
}

}  // namespace wargauge::warmaster
