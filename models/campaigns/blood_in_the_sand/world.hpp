// What an army's list is made of and is worth, and all else that is the same in every campaign.
#pragma once

#include <span>

#include "models/campaigns/blood_in_the_sand/config.hpp"
#include "models/map/homelands.hpp"

namespace wargauge::sand {

enum class Kind : std::uint8_t { heavy, large_unit, small_unit, solo };
constexpr std::array kKinds = {Kind::heavy, Kind::large_unit, Kind::small_unit, Kind::solo};

// Worth is kept in thousandths of a point, so that equal armies compare equal.
constexpr int kPoint = 1000;

struct Entry {
  Kind kind = Kind::solo;
  bool hired = false;
  int wear = 0;  // grunts or rows missing

  // In its last battle.
  bool fielded = false;
  int dead = 0;  // models; a wrecked heavy is 1

  bool is_unit() const { return kind == Kind::large_unit || kind == Kind::small_unit; }
};

using Pool = std::vector<Entry>;

// Prices and sizes, by kind.
class Roster {
 public:
  explicit Roster(const Config& config);

  int price(Kind kind) const { return prices_[static_cast<int>(kind)]; }

  // A fresh unit's models, or a heavy's rows.
  int pieces(Kind kind) const { return pieces_[static_cast<int>(kind)]; }

  int models(const Entry& entry) const { return entry.is_unit() ? pieces(entry.kind) - entry.wear : 1; }
  bool is_destroyed(const Entry& entry) const { return entry.dead == models(entry); }

  // Its price, less wear.
  int worth(const Entry& entry) const { return worth_[static_cast<int>(entry.kind)][entry.wear]; }

  // Its worth in battle, where a hireling may count for more or less.
  int strength(const Entry& entry) const {
    return strength_[entry.hired ? 1 : 0][static_cast<int>(entry.kind)][entry.wear];
  }

  int price(const Pool& pool) const;
  int worth(const Pool& pool) const;
  int strength(const Pool& pool) const;

  // All three, in one pass.
  struct Totals {
    int price = 0;
    int worth = 0;
    int strength = 0;
  };
  Totals totals(const Pool& pool) const;

  // The kinds, from that which the pool most lacks of the standard list: two heavies, and one of each other.
  std::array<Kind, kKinds.size()> wants(const Pool& pool) const;

  // In the standard list's proportions, with as many of those points as the prices can make up.
  Pool starting_pool(int points) const;

 private:
  using ByKindAndWear = std::array<std::array<int, kMostPieces>, kKinds.size()>;

  std::array<int, kKinds.size()> prices_;
  std::array<int, kKinds.size()> pieces_;
  ByKindAndWear worth_{};
  std::array<ByKindAndWear, 2> strength_{};  // own, then hired
};

constexpr int kNobody = map::kUnowned;
constexpr int kNowhere = -1;

enum class Site : std::uint8_t { graveyard, farmland, mercenary_camp, minion_village, none };
constexpr int kSiteKinds = static_cast<int>(Site::none);
constexpr std::array<const char*, kSiteKinds> kSiteNames = {"Graveyard", "Farmland", "Mercenary Camp",
                                                            "Minion Village"};

struct World : MapWorld<Config> {
  // Throws InputError for a mistake in the map.
  explicit World(const Rules& rules);

  Roster roster;
  Pool starting_pool;
  std::vector<Site> sites;              // by territory, as a designer's map has them
  std::vector<std::vector<int>> lands;  // one for each faction to start in; empty if it is out
  bool lands_are_assigned;              // the map says whose each is
  std::vector<int> homelands;           // by territory: which of those it is in, or kNobody
  std::vector<int> free_ground;         // where sites are drawn; empty if the map has its own
};

}  // namespace wargauge::sand
