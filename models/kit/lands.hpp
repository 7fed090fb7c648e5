// A map on which each territory has at most one owner, as recipes and scripts play on. Seats count from 0.
#pragma once

#include <string>
#include <vector>

#include "models/map/homelands.hpp"
#include "sim/fields.hpp"

namespace wargauge {

// The `map.*` parameters. With none of them set, there is no map.
struct AtlasConfig {
  std::string file;
  int hexes = 0;               // rings round a centre
  std::array<int, 2> grid{};   // columns and rows
  int start_land = 1;
  std::vector<std::pair<std::string, int>> scattered;  // features, and how many of each

  bool has_map() const { return !file.empty() || hexes > 0 || grid[0] > 0; }
};

// All but `map.features.NAME`, whose names are the designer's own.
const Fields<AtlasConfig>& atlas_fields();
Parameter feature_parameter(const std::string& name);  // map.features.NAME

// With every `map.features.NAME` that the rules' schema has.
AtlasConfig read_atlas(const Rules& rules);

// Those that can be found without reading a file.
std::vector<Conflict> atlas_conflicts(const AtlasConfig& config, int players);

// All that is the same in every campaign.
class Atlas {
 public:
  // The rules must have a map. Throws InputError for a mistake in its file, or one that is too small.
  Atlas(const Rules& rules, const std::vector<std::string>& players);

  const map::Map& map() const;
  const std::vector<std::string>& features() const;  // those that are scattered, then those of the file
  std::string in_words() const;                      // "19 hexes", "a grid of 6 by 6"
};

// One campaign's owners and features, in memory that is reserved once.
class Lands {
 public:
  explicit Lands(const Atlas& atlas);

  // Gives each player their opening land, and scatters features: at most one to a territory, and on neutral
  // land while there is any.
  void set_up(DiceStream& dice);

  int owner(int territory) const;  // or map::kUnowned
  bool has(int territory, int feature) const;
  int held(int seat) const;
  int held(int seat, int feature) const;

  void give(int territory, int seat);  // or to map::kUnowned
  void abandon(int seat);              // all its land becomes neutral

  // The territories that border the seat's land and are not its own, in the map's order. It empties `into`
  // first.
  void list_frontier(int seat, std::vector<int>& into) const;
};

}  // namespace wargauge
