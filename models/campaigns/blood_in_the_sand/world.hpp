// All that is the same in every campaign.
#pragma once

#include <span>

#include "models/campaigns/blood_in_the_sand/roster.hpp"
#include "models/map/homelands.hpp"

namespace wargauge::sand {

constexpr int kNobody = map::kUnowned;
constexpr int kNowhere = -1;

enum class Site : std::uint8_t { graveyard, farmland, mercenary_camp, minion_village, none };
constexpr int kSiteKinds = static_cast<int>(Site::none);
constexpr std::array<const char*, kSiteKinds> kSiteNames = {"Graveyard", "Farmland", "Mercenary Camp",
                                                            "Minion Village"};

struct World : MapWorld<Config> {
  // Throws InputError for a mistake in the map.
  explicit World(const Rules& rules);

  World(const World&) = delete;  // its pool points to its roster
  World& operator=(const World&) = delete;

  // Every territory, from that one itself to the farthest.
  std::span<const std::int16_t> nearest_first(int territory) const {
    return std::span(by_distance_).subspan(territory * map.size(), map.size());
  }

  // Those from which an army could intercept a move there.
  std::span<const std::int16_t> within_range(int territory) const {
    return nearest_first(territory).first(in_range_[territory]);
  }

  Roster roster;
  Pool starting_pool;
  std::vector<Site> sites;              // by territory, as a designer's map has them
  std::vector<std::vector<int>> lands;  // one for each faction to start in; empty if it is out
  bool lands_are_assigned;              // the map says whose each is
  std::vector<int> homelands;           // by territory: which of those it is in, or kNobody
  std::vector<int> free_ground;         // where sites are drawn; empty if the map has its own

 private:
  std::vector<std::int16_t> by_distance_;
  std::vector<int> in_range_;
};

}  // namespace wargauge::sand
