#include "models/campaigns/warmaster/players/reach.hpp"

#include <algorithm>

namespace wargauge::warmaster {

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
