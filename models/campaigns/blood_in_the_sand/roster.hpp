// What an army's list is made of, and what it is worth.
#pragma once

#include "models/campaigns/blood_in_the_sand/config.hpp"
#include "models/kit/sifting.hpp"

namespace wargauge::sand {

enum class Kind : std::uint8_t { heavy, large_unit, small_unit, solo };
constexpr std::array kKinds = {Kind::heavy, Kind::large_unit, Kind::small_unit, Kind::solo};

// Worth is kept in thousandths of a point, so that equal armies compare equal.
constexpr int kPoint = 1000;

struct Entry {
  Kind kind = Kind::solo;
  bool hired = false;
  int wear = 0;  // grunts or rows missing; in a Pool, it is changed only by `set_wear`

  // In its last battle.
  bool fielded = false;
  int dead = 0;  // models; a wrecked heavy is 1

  bool is_unit() const { return kind == Kind::large_unit || kind == Kind::small_unit; }
};

// Prices and sizes, by kind and wear.
class Roster {
 public:
  explicit Roster(const Config& config);

  int price(Kind kind) const { return prices_[static_cast<int>(kind)]; }
  int least_price() const { return least_price_; }

  // A fresh unit's models, or a heavy's rows.
  int pieces(Kind kind) const { return pieces_[static_cast<int>(kind)]; }

  int models(const Entry& entry) const { return profile(entry).models; }
  bool is_destroyed(const Entry& entry) const { return entry.dead == models(entry); }

  // Its price, less wear.
  int worth(const Entry& entry) const { return profile(entry).worth; }
  double worth_of_model(const Entry& entry) const { return profile(entry).worth_of_model; }

  // Its worth in battle, where a hireling may count for more or less.
  int strength(const Entry& entry) const { return profile(entry).strength[one_if(entry.hired)]; }

  // What it counts for when a battle is sized.
  int points(const Entry& entry) const { return profile(entry).points; }

  // The wear that its dead would bring.
  int fresh_wear(const Entry& entry) const { return profile(entry).fresh_wear[entry.dead]; }

 private:
  struct alignas(64) Profile {
    double worth_of_model;
    int models;
    int worth;
    int points;
    std::array<int, 2> strength;                           // own, then hired
    std::array<std::uint8_t, kMostPieces + 1> fresh_wear;  // by its dead
  };

  const Profile& profile(const Entry& entry) const {
    return profiles_[entry.wear * kKinds.size() + static_cast<int>(entry.kind)];
  }
  Profile make_profile(const Config& config, const Entry& entry) const;

  std::array<int, kKinds.size()> prices_;
  std::array<int, kKinds.size()> pieces_;
  int least_price_;
  std::vector<Profile> profiles_;
};

struct Totals {
  int price = 0;
  int hired_price = 0;
  int worth = 0;
  int strength = 0;
  int points = 0;

  // `times` is -1 to take it away.
  void add(const Roster& roster, const Entry& entry, int times = 1) {
    price += times * roster.price(entry.kind);
    hired_price += times * one_if(entry.hired) * roster.price(entry.kind);
    worth += times * roster.worth(entry);
    strength += times * roster.strength(entry);
    points += times * roster.points(entry);
  }

  bool operator==(const Totals&) const = default;
};

// An army's list, the oldest entry first, with its totals. The Roster must outlive it.
class Pool {
 public:
  Pool() = default;  // to be assigned to
  explicit Pool(const Roster& roster) : roster_(&roster) {}

  // In the standard list's proportions, with as many of those points as the prices can make up.
  static Pool starting(const Roster& roster, int points);

  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  Entry& operator[](int entry) { return entries_[entry]; }
  const Entry& operator[](int entry) const { return entries_[entry]; }
  int size() const { return static_cast<int>(entries_.size()); }

  const Totals& totals() const { return totals_; }
  int price() const { return totals_.price; }
  int worth() const { return totals_.worth; }
  int strength() const { return totals_.strength; }
  int points() const { return totals_.points; }
  bool is_worn() const { return worth() < kPoint * price(); }

  // The kinds, from that which it most lacks of the standard list: two heavies, and one of each other.
  std::array<Kind, kKinds.size()> wants() const;

  void reserve(int entries) { entries_.reserve(entries); }
  void add(const Entry& entry);
  void remove_destroyed();
  void set_wear(int entry, int wear);

  // Gives every entry the wear that `wear_of` says.
  template <class Wear>
  void set_all_wear(const Wear& wear_of) {
    Totals sums = {totals_.price, totals_.hired_price};
    for (Entry& entry : entries_) {
      entry.wear = wear_of(entry);
      sums.worth += roster_->worth(entry);
      sums.strength += roster_->strength(entry);
      sums.points += roster_->points(entry);
    }
    totals_ = sums;
  }

  // The totals agree with the entries.
  bool consistent() const;

 private:
  void count(const Entry& entry, int times);

  const Roster* roster_ = nullptr;
  std::vector<Entry> entries_;
  Totals totals_;
  std::array<int, kKinds.size()> kinds_{};  // how many of each
};

}  // namespace wargauge::sand
