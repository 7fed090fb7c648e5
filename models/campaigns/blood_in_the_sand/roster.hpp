// What an army's list is made of, and what it is worth.
#pragma once

#include <span>

#include "models/campaigns/blood_in_the_sand/config.hpp"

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

}  // namespace wargauge::sand
