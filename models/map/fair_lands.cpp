// Grows homes into starting lands, which are images of one another where the map's shape allows.
#include <algorithm>
#include <map>
#include <tuple>

#include "models/map/homelands.hpp"

namespace wargauge::map {
namespace {

using Symmetry = std::vector<int>;  // by territory: where a turn or a reflection of the map takes it

Position turned(Layout layout, Position position) {
  const auto [x, y] = position;
  return layout == Layout::hexes ? Position{(x - 3 * y) / 2, (x + y) / 2} : Position{-y, x};
}

// Empty unless `moved` can be slid onto `places`.
Symmetry match(const std::vector<Position>& places, const std::vector<Position>& moved) {
  std::map<Position, int> numbers;
  for (const Position& place : places) numbers.emplace(place, numbers.size());
  const Position to = std::ranges::min(places);
  const Position from = std::ranges::min(moved);
  Symmetry symmetry;
  for (const auto& [x, y] : moved) {
    const auto found = numbers.find({x - from[0] + to[0], y - from[1] + to[1]});
    if (found == numbers.end()) return {};
    symmetry.push_back(found->second);
  }
  return symmetry;
}

// The turns come first.
std::vector<Symmetry> symmetries_of(const Map& map) {
  if (map.layout() == Layout::freehand) return {};
  const Position first = map[0].position.value_or(Position());
  std::vector<Position> places;
  for (int territory = 0; territory < map.size(); ++territory) {
    const auto [x, y] = map[territory].position.value_or(Position());
    places.push_back({x - first[0], y - first[1]});
  }
  const int turns = map.layout() == Layout::hexes ? 6 : 4;
  std::vector<Symmetry> symmetries;
  std::vector<Position> moved = places;
  for (int step = 1; step <= 2 * turns; ++step) {
    if (Symmetry found = match(places, moved); !found.empty()) symmetries.push_back(std::move(found));
    for (Position& position : moved) {
      position = turned(map.layout(), position);
      if (step == turns) position[0] = -position[0];
    }
  }
  return symmetries;
}

// All that these two make, one after another.
std::vector<Symmetry> group_of(const Symmetry& one, const Symmetry& other) {
  std::vector<Symmetry> group = {one};
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const Symmetry* then : {&one, &other}) {
      Symmetry both = group[next];
      for (int& territory : both) territory = (*then)[territory];
      if (std::ranges::count(group, both) == 0) group.push_back(std::move(both));
    }
  }
  return group;
}

// By seat: what takes the first home to that seat's, and all the homes to one another. Empty if nothing does.
std::vector<Symmetry> images_for(const Map& map, const std::vector<int>& homes) {
  const std::vector<Symmetry> symmetries = symmetries_of(map);
  for (std::size_t one = 0; one < symmetries.size(); ++one) {
    for (std::size_t other = 0; other <= one; ++other) {
      const std::vector<Symmetry> group = group_of(symmetries[one], symmetries[other]);
      std::vector<Symmetry> images;
      for (const int home : homes) {
        const auto found =
            std::ranges::find(group, home, [&homes](const Symmetry& image) { return image[homes[0]]; });
        if (found != group.end()) images.push_back(*found);
      }
      if (group.size() == homes.size() && images.size() == homes.size()) return images;
    }
  }
  return {};
}

class Settlers {
 public:
  Settlers(const Map& map, const std::vector<int>& homes)
      : map_(map),
        lands_(homes.size()),
        steps_from_(homes.size(), std::vector<int>(map.size(), Map::kNoWay)) {
    for (int seat = 0; seat < std::ssize(homes); ++seat) take(seat, homes[seat]);
  }

  const std::vector<std::vector<int>>& lands() const { return lands_; }

  // Each takes its image of the first seat's choice. False if no territory beside that seat's land will do.
  bool settle_alike(const std::vector<Symmetry>& images) {
    if (images.empty()) return false;
    const int next = choose(0, [&](int territory) {
      return steps_from_[0][territory] == 1 &&
             std::ranges::count(images, territory,
                                [territory](const Symmetry& image) { return image[territory]; }) == 1;
    });
    if (next == kUnowned) return false;
    for (int seat = 0; seat < std::ssize(lands_); ++seat) take(seat, images[seat][next]);
    return true;
  }

  void settle_in_turn() {
    for (int seat = 0; seat < std::ssize(lands_); ++seat) take(seat, choose(seat, [](int) { return true; }));
  }

 private:
  // A free territory that joins the seat's land, as near its home and then as far from its rivals as can be.
  template <class Test>
  int choose(int seat, const Test& will_do) const {
    int best = kUnowned;
    std::tuple<bool, int, int, int> best_rank;
    for (int territory = 0; territory < map_.size(); ++territory) {
      int to_nearest = Map::kNoWay;
      int to_all = 0;
      for (int rival = 0; rival < std::ssize(lands_); ++rival) {
        if (rival != seat) to_nearest = std::min(to_nearest, steps_from_[rival][territory]);
        to_all += steps_from_[rival][territory];
      }
      const int steps = steps_from_[seat][territory];
      const std::tuple rank(steps == 1, -map_.distance(lands_[seat].front(), territory), to_nearest, to_all);
      if (steps == 0 || to_nearest == 0 || !will_do(territory) || (best != kUnowned && rank <= best_rank))
        continue;
      best = territory;
      best_rank = rank;
    }
    return best;
  }

  void take(int seat, int territory) {
    lands_[seat].push_back(territory);
    for (int other = 0; other < map_.size(); ++other)
      steps_from_[seat][other] = std::min(steps_from_[seat][other], map_.distance(territory, other));
  }

  const Map& map_;
  std::vector<std::vector<int>> lands_;
  std::vector<std::vector<int>> steps_from_;  // each seat's land
};

}  // namespace

std::vector<std::vector<int>> fair_lands(const Map& map, int factions, int size) {
  const std::vector<int> homes = fair_homes(map, factions);
  Settlers settlers(map, homes);
  if (size == 1) return settlers.lands();
  const std::vector<Symmetry> images = images_for(map, homes);
  int held = 1;
  while (held < size && settlers.settle_alike(images)) ++held;
  for (; held < size; ++held) settlers.settle_in_turn();
  return settlers.lands();
}

}  // namespace wargauge::map
