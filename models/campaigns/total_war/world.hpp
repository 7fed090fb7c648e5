// All that is the same in every league: the map, the homelands and the roster.
#pragma once

#include "models/campaigns/total_war/config.hpp"
#include "models/kit/sifting.hpp"
#include "models/map/homelands.hpp"

namespace wargauge::total_war {

// A set of the territories in one sector. A sector is 64 of them, by number, so most maps have only one.
using Territories = std::uint64_t;
constexpr int kSectorSize = 64;
constexpr int kMostSectors = kMostTerritories / kSectorSize + 1;

constexpr int sector_of(int territory) {
  return static_cast<int>(static_cast<unsigned>(territory) / kSectorSize);
}

constexpr std::uint64_t bit_if(bool test, int place) {
  return static_cast<std::uint64_t>(test) << static_cast<unsigned>(place) % kSectorSize;
}

// It is empty if the territory lies in another sector.
constexpr Territories only(int territory, int sector) {
  return bit_if(sector_of(territory) == sector, territory);
}

// For these two, the set must be of the territory's own sector.
constexpr bool has(Territories set, int territory) { return (set & bit_if(true, territory)) != 0; }
constexpr void put(Territories& set, int territory, bool is_in) {
  set = (set & ~bit_if(true, territory)) | bit_if(is_in, territory);
}

// A faction's land at the start. It has none if it was conquered before the league was taken up.
struct Homeland {
  std::vector<int> territories;
  int capital = 0;
  std::vector<int> neighbours;  // the homelands that it borders
};

struct Homelands {
  std::vector<Homeland> all;
  bool are_assigned = false;  // the map says whose each is
};

// Those that the organiser's map may have.
std::vector<std::string> map_features(const Config& config);

// As the map marks them; or equal blocks of a grid, if it divides so; or grown from the map's capitals, or
// from some that lie far apart. Throws InputError for a map that does not suit the league.
Homelands divide(const Config& config, const map::Map& map);

// A row of the roster. What it leaves unset is drawn, or follows the faction's settings.
struct SignUp {
  std::string name;
  int faction = 0;
  int round = 0;  // from 0
  std::optional<double> skill;
  std::optional<double> attendance;
  std::optional<Policy> policy;

  // The member has joined by the time that play begins.
  bool is_founder(const Config& rules) const { return round == 0 || round < rules.rounds_played; }
};

enum class Type : std::uint8_t { battle, raid };

class World : public MapWorld<Config> {
 public:
  // Throws InputError for a mistake in the map or the roster.
  explicit World(const Rules& rules);

  // The legal sizes of such a game, from the smallest, each as many times as its weight.
  const std::vector<int>& sizes(Type type, bool is_challenge) const {
    return sizes_[static_cast<int>(type)][is_challenge ? 1 : 0];
  }

  // What members reckon with before a game's size and scenario are settled: the most that it could be worth,
  // up to a Hold.
  int top_stake(Type type, bool is_challenge) const {
    return top_stakes_[static_cast<int>(type)][is_challenge ? 1 : 0];
  }

  Territories borders(int territory, int sector) const { return borders_[territory * sectors + sector]; }

  // The rules treat alike all the shares of one band.
  int band_of(int share) const { return bands_[share]; }

  // Over the whole map, in order. `set_in(sector)` gives each part of the set.
  template <class Set, class Visit>
  void for_each_in(const Set& set_in, const Visit& visit) const {
    for (int sector = 0; sector < sectors; ++sector)
      for_each_bit(set_in(sector), [&](int place) { visit(sector * kSectorSize + place); });
  }

  Homelands homelands;
  int sectors;
  double chance_of_no_newcomer;  // in a week
  std::vector<SignUp> roster;

 private:
  std::vector<Territories> borders_;
  std::array<std::uint8_t, kWhole + 1> bands_{};
  std::array<std::array<std::vector<int>, 2>, 2> sizes_;
  std::array<std::array<int, 2>, 2> top_stakes_{};
};

}  // namespace wargauge::total_war
