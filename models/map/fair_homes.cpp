// Finds starting places that are far apart, and alike.
#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <tuple>

#include "models/map/homelands.hpp"

namespace wargauge::map {
namespace {

using Homes = std::vector<int>;

int closest_pair(const Map& map, const Homes& homes) {
  int closest = Map::kNoWay;
  for (std::size_t one = 0; one < homes.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other)
      closest = std::min(closest, map.distance(homes[one], homes[other]));
  }
  return closest;
}

constexpr int kWholeTerritory = 5040;  // it can be shared exactly by up to 10

// The land that each is nearest to.
std::vector<int> hinterlands(const Map& map, const Homes& homes) {
  std::vector<int> shares(homes.size());
  for (int territory = 0; territory < map.size(); ++territory) {
    const auto steps = [&](int home) { return map.distance(home, territory); };
    const int least = steps(std::ranges::min(homes, {}, steps));
    const int share = kWholeTerritory / static_cast<int>(std::ranges::count(homes, least, steps));
    for (std::size_t seat = 0; seat < homes.size(); ++seat)
      shares[seat] += steps(homes[seat]) == least ? share : 0;
  }
  return shares;
}

int spread_of(const std::vector<int>& numbers) {
  return std::ranges::max(numbers) - std::ranges::min(numbers);
}

// The lowest is best: how unlike the homes are, and then how close. A step or a border counts as a territory.
std::tuple<int, int, int> faults_of(const Map& map, const Homes& homes) {
  std::vector<int> borders;
  std::vector<int> to_nearest;
  std::vector<int> to_all;
  for (const int home : homes) {
    borders.push_back(static_cast<int>(map.borders(home).size()));
    to_nearest.push_back(Map::kNoWay);
    to_all.push_back(0);
    for (const int rival : homes) {
      if (rival != home) to_nearest.back() = std::min(to_nearest.back(), map.distance(home, rival));
      to_all.back() += map.distance(home, rival);
    }
  }
  const int unlikeness = spread_of(hinterlands(map, homes)) +
                         kWholeTerritory * (spread_of(borders) + spread_of(to_nearest)) +
                         kWholeTerritory / static_cast<int>(homes.size()) * spread_of(to_all);
  return {unlikeness, -std::ranges::min(to_nearest), -std::reduce(to_all.begin(), to_all.end())};
}

// Territories from which the map looks the same, as a grid's corners are.
std::vector<std::vector<int>> like_territories(const Map& map) {
  std::map<std::vector<int>, std::vector<int>> by_view;
  for (int from = 0; from < map.size(); ++from) {
    std::vector<int> at_distance(map.remoteness(from) + 1);
    for (int to = 0; to < map.size(); ++to) ++at_distance[map.distance(from, to)];
    by_view[at_distance].push_back(from);
  }
  std::vector<std::vector<int>> groups;
  groups.reserve(by_view.size());
  for (auto& group : by_view) groups.push_back(std::move(group.second));
  return groups;
}

class HomeSearch {
 public:
  // For the sake of likeness, homes may be a third closer than those that are simply spread out.
  HomeSearch(const Map& map, Homes spread)
      : map_(map),
        best_(std::move(spread)),
        faults_(faults_of(map, best_)),
        least_apart_((2 * closest_pair(map, best_) + 2) / 3) {}

  const Homes& best() const { return best_; }

  void try_all_among(const std::vector<int>& group) {
    constexpr std::size_t kLargestGroup = 12;  // as many as the turns and reflections of hexes make
    if (group.size() > kLargestGroup) return;
    for (unsigned chosen = 0; chosen < 1U << group.size(); ++chosen) {
      if (std::popcount(chosen) != std::ssize(best_)) continue;
      Homes homes;
      for (std::size_t member = 0; member < group.size(); ++member) {
        if ((chosen >> member & 1U) != 0) homes.push_back(group[member]);
      }
      consider(homes);
    }
  }

  // True if a step by one home was for the better.
  bool try_steps() {
    bool is_better = false;
    for (std::size_t seat = 0; seat < best_.size(); ++seat) {
      for (const int next : map_.borders(best_[seat])) {
        Homes homes = best_;
        homes[seat] = next;
        is_better = consider(homes) || is_better;
      }
    }
    return is_better;
  }

 private:
  bool consider(const Homes& homes) {
    if (work_left_ < 0 || closest_pair(map_, homes) < least_apart_) return false;
    work_left_ -= map_.size() * static_cast<int>(homes.size());
    const auto faults = faults_of(map_, homes);
    if (faults >= faults_) return false;
    best_ = homes;
    faults_ = faults;
    return true;
  }

  const Map& map_;
  Homes best_;
  std::tuple<int, int, int> faults_;
  int least_apart_;
  int work_left_ = 20'000'000;  // in distances compared, so that the largest maps take a fraction of a second
};

}  // namespace

std::vector<int> fair_homes(const Map& map, int factions) {
  Homes spread;
  for (const std::vector<int>& land : spread_homes(map, factions)) spread.push_back(land.front());
  if (factions < 2) return spread;
  HomeSearch search(map, spread);
  for (const std::vector<int>& group : like_territories(map)) search.try_all_among(group);
  while (search.try_steps()) {
  }
  return search.best();
}

}  // namespace wargauge::map
