#include "models/campaigns/blood_in_the_sand/muster.hpp"

#include <algorithm>

namespace wargauge::sand {
namespace {

int points_of(const War& war, const Entry& entry) {
  if (war.rules.size_ignores_wear) return war.roster.price(entry.kind);
  return std::max(1, (war.roster.worth(entry) + kPoint / 2) / kPoint);
}

void field_oldest(const War& war, Pool& pool, int size) {
  for (Entry& entry : pool) {
    entry.fielded = points_of(war, entry) <= size;
    if (entry.fielded) size -= points_of(war, entry);
  }
}

// A knapsack. Of lists that are as strong, it keeps the one with the older entries.
void field_strongest(War& war, Pool& pool, int size) {
  std::vector<int>& best = war.scratch.best;
  best.assign(size + 1, 0);
  const auto taken = [&war, size](std::ptrdiff_t entry) {
    return std::span(war.scratch.taken).subspan(entry * (size + 1), size + 1);
  };
  for (int i = 0; i < std::ssize(pool); ++i) {
    const int points = points_of(war, pool[i]);
    const int strength = war.roster.strength(pool[i]);
    const std::span<std::uint8_t> improves = taken(i);
    std::ranges::fill(improves, 0);
    for (int room = size; room >= points; --room) {
      const int with = best[room - points] + strength;
      improves[room] = with > best[room] ? 1 : 0;
      best[room] = std::max(best[room], with);
    }
  }
  for (auto i = std::ssize(pool) - 1; i >= 0; --i) {
    pool[i].fielded = taken(i)[size] != 0;
    if (pool[i].fielded) size -= points_of(war, pool[i]);
  }
}

}  // namespace

int muster_points(const War& war, const Pool& pool) {
  int points = 0;
  for (const Entry& entry : pool) points += points_of(war, entry);
  return points;
}

void muster(War& war, Combatant& side, int size) {
  Pool& pool = side.army->pool;
  if (war.rules.rotate_bench && muster_points(war, pool) > size) {
    field_strongest(war, pool, size);
  } else {
    field_oldest(war, pool, size);
  }
  for (Entry& entry : pool) {
    entry.dead = 0;
    if (!entry.fielded) continue;
    side.price += war.roster.price(entry.kind);
    side.hired_price += entry.hired ? war.roster.price(entry.kind) : 0;
    side.worth += war.roster.worth(entry);
    side.strength += war.roster.strength(entry);
  }
}

}  // namespace wargauge::sand
