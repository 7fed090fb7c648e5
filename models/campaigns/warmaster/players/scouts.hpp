// The enemy's armies, as a side sees them while one of its own makes a plan.
#pragma once

#include <algorithm>
#include <span>

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

struct Sighting {
  const Army* army = nullptr;
  double points = 0;  // as guessed
  int province = kNowhere;
  int range = 0;  // the steps within which it could strike in one season
};

class Scouts {
 public:
  Scouts(const World& world, int side);

  // What they report holds until the board changes.
  void look(const War& war);

  // Those that are not in settlements of their own.
  std::span<const Sighting> abroad() const { return std::span(abroad_).first(count_abroad_); }

  double strongest() const { return strongest_; }

  // The strongest enemy that could come to the province in one season: of all, and of those abroad.
  double threat_to(int province) const { return strongest_near(province, all()); }
  double threat_from_abroad(int province) const { return strongest_near(province, abroad()); }

  // The one army that would be as hard to beat as all that could come.
  double combined_threat_to(int province) const;

 private:
  std::span<const Sighting> all() const { return std::span(all_).first(count_); }

  double points_near(int province, const Sighting& enemy) const {
    return enemy.points * (map_.distance(province, enemy.province) <= enemy.range ? 1 : 0);
  }

  double strongest_near(int province, std::span<const Sighting> enemies) const {
    double strongest = 0;
    for (const Sighting& enemy : enemies) strongest = std::max(strongest, points_near(province, enemy));
    return strongest;
  }

  const map::Map& map_;
  int side_;
  std::array<std::array<int, 2>, 2> ranges_{};  // on foot or mounted; without a train or with one
  std::vector<Sighting> all_, abroad_;
  std::size_t count_ = 0;
  std::size_t count_abroad_ = 0;
  double strongest_ = 0;
};

}  // namespace wargauge::warmaster
