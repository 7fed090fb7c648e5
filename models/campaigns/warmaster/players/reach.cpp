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
  if (war_->map.distance(army_->province, province) + deed.mp > most_mp_) return std::nullopt;
  Cost cost = deed;
  if (province != army_->province) {
    if (!explored_) explore();
    if (!ways_[province].found) return std::nullopt;
    cost = cost + ways_[province].cost;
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
  for (const int place : found_) ways_[place] = {};
  const int start = army_->province;
  found_.assign(1, start);
  ways_[start].found = true;
  queue_[0] = start;
  const auto after = [this](std::size_t slot) { return slot + 1 == queue_.size() ? 0 : slot + 1; };
  for (std::size_t head = 0, tail = 1; head != tail; head = after(head)) {
    const int here = queue_[head];
    ways_[here].queued = false;
    const Cost so_far = ways_[here].cost;
    for (const int next : war_->map.borders(here)) {
      const Province& province = war_->provinces[next];
      const Cost cost = so_far + entry_cost(war_->rules, *army_, province);
      Way& way = ways_[next];
      if (cost.mp > most_mp_ || (way.found && way.cost <= cost)) continue;
      if (!std::exchange(way.found, true)) found_.push_back(next);
      way.cost = cost;
      way.before = here;
      if (cost.mp == most_mp_ || province.has_enemy_of(army_->side) || std::exchange(way.queued, true))
        continue;
      queue_[tail] = next;
      tail = after(tail);
    }
  }
}

}  // namespace wargauge::warmaster
