#pragma once

#include "models/campaigns/blood_in_the_sand/roster.hpp"
#include "models/map/homelands.hpp"

namespace wargauge::sand {

constexpr int kNobody = map::kUnowned;
constexpr int kNowhere = -1;

enum class Site : std::uint8_t { graveyard, farmland, mercenary_camp, minion_village, none };
constexpr int kSiteKinds = static_cast<int>(Site::none);
constexpr std::array<const char*, kSiteKinds> kSiteNames = {"Graveyard", "Farmland", "Mercenary Camp",
                                                            "Minion Village"};

// All that is the same in every campaign.
struct World {
  // Throws InputError for a mistake in the map.
  explicit World(const Config& rules);

  bool is_grid() const { return config.map_file.empty(); }

  Config config;
  Roster roster;
  Pool starting_pool;
  map::Map map;
  std::vector<Site> sites;              // by territory, as a designer's map has them
  std::vector<std::vector<int>> lands;  // one for each faction to start in
  bool lands_are_assigned;              // the map says whose each is
  std::vector<int> homelands;           // by territory: which of those it is in, or kNobody
  std::vector<int> free_ground;         // where sites are drawn; empty if the map has its own
  std::shared_ptr<const unequal::Model> battles;
};

}  // namespace wargauge::sand
