#include "models/campaigns/warmaster/players/reach.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace wargauge::warmaster {

Reach::Reach(const World& world, int side)
    : side_(side),
      route_(2 * static_cast<std::size_t>(world.map.size())),
      towards_(world.map.size()),
      ways_(world.map.size()),
      found_(ways_.size()),
      queue_(std::bit_ceil(ways_.size() + 1)) {
  for (const bool has_train : {false, true}) {
    Tariff& tariff = tariffs_[has_train ? 1 : 0];
    for (int kind = 0; kind < 4; ++kind) {
      Province sample{.owner = kind % 2 == 1 ? side : kNobody};
      sample.armies[enemy_of(side)] = kind / 2;
      tariff.entry[kind] = price_of(entry_cost(world.config, {.side = side, .has_train = has_train}, sample));
    }
    tariff.least = std::ranges::min(tariff.entry);
    tariff.is_flat = tariff.entry[0] == tariff.entry[1];
  }
}

void Reach::begin(const War& war, const Army& army) {
  constexpr int kMostForced = 3;  // that anyone would think of
  war_ = &war;
  army_ = &army;
  tariff_ = &tariffs_[army.has_train ? 1 : 0];
  steps_ = war.map.distances_from(army.province);
  most_mp_ =
      army.mp + war.rules.forced_mp * std::min(kMostForced, war.rules.forced_limit - army.forced_marches);
  has_started_ = false;
}

void Reach::start_search() {
  has_started_ = true;
  for (const int place : found()) ways_[place] = {};
  found_[0] = army_->province;
  count_found_ = 1;
  ways_[army_->province] = {0, 0};
  queue_[0] = army_->province;
  head_ = 0;
  tail_ = 1;
}

// Goes on from each province in the queue, up to the one whose turn that is.
void Reach::search_through(std::size_t turn) {
  const Price too_dear = price_of({most_mp_ + 1});
  const Price no_farther = too_dear - std::min(too_dear, tariff_->least);
  const std::size_t last = queue_.size() - 1;
  const std::span<const Province> provinces = war_->provinces;
  const std::span<Way> ways = ways_;
  std::size_t tail = tail_;
  for (std::size_t head = std::exchange(head_, turn + 1); head <= turn; ++head) {
    const int here = queue_[head & last];
    const Price so_far = ways[here].price;
    ways[here].queued = false;
    for (const int next : war_->map.borders(here)) {
      Way& way = ways[next];
      if (so_far >= way.price_before) continue;
      const Price price = so_far + entry_price(provinces[next]);
      if (price >= too_dear) continue;
      if (way.price == kOutOfReach) found_[count_found_++] = next;
      const bool leads_on = (provinces[next].has_enemy_of(side_) ? too_dear : price) < no_farther;
      queue_[tail & last] = next;
      tail += leads_on && !way.queued ? 1 : 0;
      way = {price, so_far, here, way.queued || leads_on};
    }
  }
  tail_ = tail;
}

// It stops once no province in the queue could lead there more cheaply.
Reach::Price Reach::search_for(int province, Price too_dear) {
  if (!has_started_) start_search();
  const std::span<const std::int16_t> steps = war_->map.distances_from(province);
  const Price extra = surcharge(province);
  const Way& way = ways_[province];
  for (std::size_t turn = head_; turn < tail_; ++turn) {
    const int place = queue_[turn & (queue_.size() - 1)];
    if (ways_[place].price + steps[place] * tariff_->least + extra < std::min(way.price, too_dear))
      search_through(turn);
  }
  return way.price < too_dear ? way.price : kOutOfReach;
}

// Looks for a way of the fewest steps, all but the last at the least price, and leaves it in `route_`. It
// takes the first border that will do, as the search would where prices are flat or there are only two steps.
bool Reach::goes_straight(int province) {
  const std::span<const std::int16_t> steps = war_->map.distances_from(province);
  const int length = steps_[province];
  if (length > 2 && !tariff_->is_flat) return false;
  int here = army_->province;
  for (int step = 1; step < length; ++step) {
    const std::span<const int> borders = war_->map.borders(here);
    const auto next = std::ranges::find_if(borders, [&](int place) {
      return steps[place] == length - step && surcharge(place) == 0 &&
             !war_->provinces[place].has_enemy_of(side_);
    });
    if (next == borders.end()) return false;
    route_[step - 1] = here = *next;
  }
  route_[length - 1] = province;
  return true;
}

inline Reach::Price Reach::price_to(int province, int most_mp) {
  const Price too_dear = price_of({most_mp + 1});
  const Price least = steps_[province] * tariff_->least + surcharge(province);
  if (least >= too_dear) return kOutOfReach;
  if (!goes_straight(province)) return search_for(province, too_dear);
  assert(least == search_for(province, too_dear));
  return least;
}

std::span<const int> Reach::provinces() {
  if (!has_started_) start_search();
  while (head_ < tail_) search_through(tail_ - 1);
  return found();
}

std::span<const int> Reach::provinces_towards(int target) {
  const std::span<const std::int16_t> steps = war_->map.distances_from(target);
  const int nearer = steps[army_->province] - 1;
  const int mp = army_->mp;
  std::size_t count = 0;
  for (std::size_t place = 0; place < steps.size(); ++place) {
    towards_[count] = static_cast<int>(place);
    count += std::max(steps[place] - nearer, steps_[place] - mp) <= 0 ? 1 : 0;
  }
  return std::span(towards_).first(count);
}

// kNoLimit if it is out of reach.
int Reach::points_lost(int province, Cost deed) {
  const Price price = province == army_->province ? 0 : price_to(province, most_mp_ - deed.mp);
  if (price == kOutOfReach) return kNoLimit;
  Cost cost = cost_of(price + price_of(deed));
  for (int mp = army_->mp; mp < cost.mp; mp += war_->rules.forced_mp)
    cost.points += war_->rules.forced_attrition;
  return cost.points;
}

std::optional<Cost> Reach::unforced_cost(int province) {
  const Price price = price_to(province, army_->mp);
  if (price == kOutOfReach || !can_pay(*army_, cost_of(price))) return std::nullopt;
  return cost_of(price);
}

std::span<const int> Reach::searched_way_to(int province) {
  search_for(province, price_of({most_mp_ + 1}));
  std::size_t first = route_.size();
  for (int place = province; place != army_->province; place = ways_[place].before) route_[--first] = place;
  return std::span(route_).subspan(first);
}

std::span<const int> Reach::way_to(int province) {
  if (!goes_straight(province)) return searched_way_to(province);
  const std::span<const int> way = std::span(route_).first(steps_[province]);
  assert(std::ranges::equal(way, searched_way_to(province)));
  return way;
}

Journey Reach::reckon(int target, Cost deed) const {
  const War& war = *war_;
  Journey journey;
  int mp = army_->mp;
  int here = army_->province;
  const auto pay = [&](Cost cost) {
    for (int waits = 0; mp < cost.mp && waits < kSeasons; ++waits) {
      const auto season = static_cast<Season>((war.round + ++journey.seasons) % kSeasons);
      mp = allowance(war.rules, *army_, season);
      if (season == Season::winter && !war.provinces[here].shelters(side_))
        journey.points += war.rules.winter_attrition;
    }
    mp = std::max(0, mp - cost.mp);
    journey.points += cost.points;
  };
  // Each step is to the nearest province, then the cheapest, then the first: as one number, to save branches.
  constexpr Price kPlaces = std::bit_ceil(unsigned{map::kMaxTerritories});
  constexpr Price kStep = 256 * kMp;  // dearer than any entry
  const std::span<const std::int16_t> steps = war.map.distances_from(target);
  while (here != target) {
    Price best = kOutOfReach;
    for (const int next : war.map.borders(here))
      best = std::min(best, (steps[next] * kStep + entry_price(war.provinces[next])) * kPlaces + next);
    pay(cost_of(best / kPlaces % kStep));
    here = static_cast<int>(best % kPlaces);
  }
  pay(deed);
  return journey;
}

}  // namespace wargauge::warmaster
