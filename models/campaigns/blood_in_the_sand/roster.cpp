#include "models/campaigns/blood_in_the_sand/roster.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace wargauge::sand {
namespace {

template <class Amount>
int total(const Pool& pool, const Amount& amount) {
  int sum = 0;
  for (const Entry& entry : pool) sum += amount(entry);
  return sum;
}

}  // namespace

Roster::Roster(const Config& config)
    : prices_{config.heavy_points, config.large_unit_points, config.small_unit_points, config.solo_points},
      pieces_{config.heavy_rows, config.large_unit_models, config.small_unit_models, 1} {
  for (std::size_t kind = 0; kind < kKinds.size(); ++kind) {
    for (int wear = 0; wear < pieces_[kind]; ++wear) {
      const int worth = worth_[kind][wear] = strength_[0][kind][wear] =
          kPoint * prices_[kind] * (pieces_[kind] - wear) / pieces_[kind];
      strength_[1][kind][wear] = static_cast<int>(std::lround(worth * config.hireling_efficiency));
    }
  }
}

int Roster::price(const Pool& pool) const {
  return total(pool, [this](const Entry& entry) { return price(entry.kind); });
}

int Roster::worth(const Pool& pool) const {
  return total(pool, [this](const Entry& entry) { return worth(entry); });
}

int Roster::strength(const Pool& pool) const {
  return total(pool, [this](const Entry& entry) { return strength(entry); });
}

std::array<Kind, kKinds.size()> Roster::wants(const Pool& pool) const {
  std::array<int, kKinds.size()> half_lists{};
  for (const Entry& entry : pool)
    half_lists[static_cast<int>(entry.kind)] += entry.kind == Kind::heavy ? 1 : 2;
  std::array kinds = kKinds;
  std::ranges::sort(kinds, {},
                    [&](Kind kind) { return std::pair(half_lists[static_cast<int>(kind)], kind); });
  return kinds;
}

Pool Roster::starting_pool(int points) const {
  std::vector<bool> reachable = {true};
  const auto leaves_exact = [&](int left, Kind kind) {
    return price(kind) <= left && reachable[left - price(kind)];
  };
  for (int sum = 1; sum <= points; ++sum)
    reachable.push_back(std::ranges::any_of(kKinds, [&](Kind kind) { return leaves_exact(sum, kind); }));
  while (!reachable[points]) --points;

  Pool pool;
  while (points > 0) {
    const std::array kinds = wants(pool);
    pool.push_back({*std::ranges::find_if(kinds, [&](Kind kind) { return leaves_exact(points, kind); })});
    points -= price(pool.back().kind);
  }
  return pool;
}

}  // namespace wargauge::sand
