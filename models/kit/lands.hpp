// A map on which each territory has at most one owner, as recipes and scripts play on. Seats count from 0.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "models/map/homelands.hpp"
#include "sim/fields.hpp"
#include "sim/land_log.hpp"

namespace wargauge {

// The `map.*` parameters. With none of them set, there is no map. A file takes the place of hexes or a grid.
struct AtlasConfig {
  std::string file;
  int hexes = 0;              // rings round a centre
  std::array<int, 2> grid{};  // columns and rows
  int start_land = 1;
  std::vector<std::pair<std::string, int>> scattered;  // features, and how many of each

  bool has_map() const { return !file.empty() || hexes > 0 || grid[0] > 0; }
  int scattered_in_all() const {
    int total = 0;
    for (const auto& feature : scattered) total += feature.second;
    return total;
  }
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
  static constexpr int kMostFeatures = 64;

  // The rules must have a map. Throws InputError for a mistake in its file, or one that is too small.
  Atlas(const Rules& rules, const std::vector<std::string>& players);

  // For a campaign under way, whose file may give some of the players no land.
  Atlas(const Rules& rules, const std::vector<std::string>& players, bool may_be_landless);

  const map::Map& map() const { return map_; }

  // Those that are scattered, then those of the file.
  const std::vector<std::string>& features() const { return features_; }

  bool names_owners() const { return starts_are_assigned_; }
  int opening_land(int seat) const { return static_cast<int>(starts_[seat].size()); }
  bool gives_everyone_land() const;  // as a LandLog needs
  std::string in_words() const;      // "19 hexes", "a grid of 6 by 6"

 private:
  friend class Lands;

  static constexpr int kWordBits = 64;

  void note_features(const std::vector<std::string>& players);
  void note_borders();
  void find_ground();

  AtlasConfig config_;
  map::Map map_;
  std::vector<std::string> features_;
  std::vector<std::uint64_t> marked_;  // by territory: the file's features, a bit for each
  std::vector<std::vector<int>> starts_;
  bool starts_are_assigned_ = false;
  std::vector<int> ground_;  // where features may fall: the neutral territories, and then the rest
  int neutral_ground_ = 0;
  int words_ = 0;                       // in a set of territories
  std::vector<std::uint64_t> borders_;  // such a set for each territory
};

// One campaign's owners and features, in memory that is reserved once. The atlas must outlive it.
class Lands {
 public:
  explicit Lands(const Atlas& atlas);

  // Gives each player their opening land, by lot unless the file names owners, and scatters features: at most
  // one to a territory, and on neutral land while there is any.
  void set_up(DiceStream& dice);

  int owner(int territory) const { return owners_[territory]; }  // or map::kUnowned
  bool has(int territory, int feature) const { return (features_[territory] >> feature & 1U) != 0; }
  int held(int seat) const { return counts_[seat * counts_each_]; }
  int held(int seat, int feature) const { return counts_[seat * counts_each_ + 1 + feature]; }

  // Or to map::kUnowned.
  void give(int territory, int seat) {
    if (owners_[territory] != map::kUnowned) count(territory, owners_[territory], -1);
    if (seat != map::kUnowned) count(territory, seat, 1);
    owners_[territory] = seat;
  }

  void abandon(int seat);  // all its land becomes neutral

  // The territories that border the seat's land and are not its own, in the map's order. It empties `into`
  // first.
  void list_frontier(int seat, std::vector<int>& into) const;

  // Once it is set up, and as each round ends.
  void begin(LandLog& log) const;
  void end_round(LandLog& log) const;

  // Gives the frame its owners, and a piece for each feature.
  void show_in(Story::Frame& frame) const;

 private:
  static constexpr int kWordBits = Atlas::kWordBits;

  void count(int territory, int seat, int change) {
    sets_[seat * words_ + territory / kWordBits] ^= std::uint64_t{1} << (territory % kWordBits);
    counts_[seat * counts_each_] += change;
    for (std::uint64_t left = features_[territory]; left != 0; left &= left - 1)
      counts_[seat * counts_each_ + 1 + std::countr_zero(left)] += change;
  }

  void scatter_features(DiceStream& dice);

  const Atlas* atlas_;
  int words_;
  int counts_each_;
  std::vector<int> owners_;
  std::vector<std::uint64_t> features_;  // by territory
  std::vector<std::uint64_t> sets_;      // by seat: its territories
  std::vector<int> counts_;              // by seat: of its territories, and then of each feature
  std::vector<int> lots_;                // by start: its seat
  std::vector<int> ground_;
};

}  // namespace wargauge
