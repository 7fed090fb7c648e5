#include "models/campaigns/warmaster/players/judgement.hpp"

#include <algorithm>
#include <cmath>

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

bool leads_by(const War& war, int side, double ratio) {
  double theirs = 0;
  for (const Army& enemy : war.sides[enemy_of(side)].armies) theirs += guess(war.rules, enemy);
  return static_cast<double>(war.sides[side].points()) >= ratio * theirs;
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

double danger_at(const War& war, int side, int province) {
  if (!war.doctrine_of(side).wary) return threat_to(war, side, province, true);
  double squares = 0;
  for (const Army& enemy : war.sides[enemy_of(side)].armies) {
    if (could_strike(war.rules, enemy, war.map.distance(province, enemy.province)))
      squares += guess(war.rules, enemy) * guess(war.rules, enemy);
  }
  return std::sqrt(squares);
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

Reach::Reach(int provinces) : ways_(provinces), queue_(provinces + 1) { found_.reserve(provinces); }

void Reach::begin(const War& war, const Army& army) {
  constexpr int kMostForced = 3;  // that anyone would think of
  war_ = &war;
  army_ = &army;
  most_mp_ =
      army.mp + war.rules.forced_mp * std::min(kMostForced, war.rules.forced_limit - army.forced_marches);
  explored_ = false;
}

std::span<const int> Reach::provinces() {
  if (!explored_) explore();
  return found_;
}

std::optional<int> Reach::toll(int province, Cost deed) {
  if (!might_reach(province, deed)) return std::nullopt;
  Cost cost = deed;
  if (province != army_->province) {
    if (!explored_) explore();
    if (ways_[province].price == kOutOfReach) return std::nullopt;
    cost.mp += mp_to(province);
    cost.points += static_cast<int>(ways_[province].price % kMp);
  }
  if (cost.mp > most_mp_) return std::nullopt;
  for (int mp = army_->mp; mp < cost.mp; mp += war_->rules.forced_mp)
    cost.points += war_->rules.forced_attrition;
  return cost.points < army_->points ? std::optional(cost.points) : std::nullopt;
}

int Reach::step_towards(int province, int from) const {
  while (ways_[province].before != from) province = ways_[province].before;
  return province;
}

void Reach::explore() {
  explored_ = true;
  const int side = army_->side;
  std::array<Price, 4> prices{};  // foreign or own, then the same with an enemy there
  for (int kind = 0; kind < 4; ++kind) {
    Province sample{.owner = kind % 2 == 1 ? side : kNobody};
    sample.armies[enemy_of(side)] = kind / 2;
    prices[kind] = price_of(entry_cost(war_->rules, *army_, sample));
  }
  const Price too_dear = price_of({most_mp_ + 1});
  const Price no_farther = too_dear - std::min(too_dear, std::ranges::min(prices));

  for (const int place : found_) ways_[place] = {};
  found_.assign(1, army_->province);
  ways_[army_->province].price = 0;
  queue_[0] = army_->province;
  const auto after = [last = queue_.size() - 1](std::size_t slot) { return slot == last ? 0 : slot + 1; };
  for (std::size_t head = 0, tail = 1; head != tail; head = after(head)) {
    const int here = queue_[head];
    ways_[here].queued = false;
    const Price so_far = ways_[here].price;
    for (const int next : war_->map.borders(here)) {
      const Province& province = war_->provinces[next];
      const bool opposed = province.has_enemy_of(side);
      const Price price = so_far + prices[(province.owner == side ? 1 : 0) + (opposed ? 2 : 0)];
      Way& way = ways_[next];
      if (price >= std::min(way.price, too_dear)) continue;
      if (way.price == kOutOfReach) found_.push_back(next);
      way.price = price;
      way.before = here;
      if (opposed || price >= no_farther || std::exchange(way.queued, true)) continue;
      queue_[tail] = next;
      tail = after(tail);
    }
  }
}

}  // namespace wargauge::warmaster
