// What stands on the map, and all that is the same in every war.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/campaigns/warmaster/config.hpp"

namespace wargauge::warmaster {

constexpr int kNowhere = -1;

enum class Season { spring, summer, autumn, winter };
enum class Land : std::uint8_t { plain, wild, silver, gold };
enum class Settlement : std::uint8_t { none, town, city };

struct Province {
  Land land = Land::plain;
  Settlement settlement = Settlement::none;
  bool besieged = false;
  int owner = kNobody;
  int first_owner = kNobody;
  int wall = 0;
  int upgrades = 0;    // this year
  int siege_laid = 0;  // in which round
  std::array<int, kSides> armies{};

  bool is_settled() const { return settlement != Settlement::none; }
  bool is_mine() const { return land == Land::silver || land == Land::gold; }
  bool shelters(int side) const { return is_settled() && owner == side; }
  bool has_enemy_of(int side) const { return armies[enemy_of(side)] > 0; }
  bool is_safe_for(int side) const { return owner == side && !has_enemy_of(side); }
};

// In Talents a year, when not besieged.
inline int income_of(const Config& rules, const Province& province) {
  if (!province.is_settled() && !province.is_mine()) return rules.province_income;
  return std::array{0, rules.town_income, rules.city_income}[static_cast<int>(province.settlement)] +
         std::array{0, 0, rules.silver_income, rules.gold_income}[static_cast<int>(province.land)];
}

// What a player wants of an army. The rules take no notice of it.
enum class Aim : std::uint8_t {
  hold,
  sally,
  relieve,
  besiege,
  attack,
  pin,
  winter,
  guard,
  claim,
  join,
  go_home
};

struct Plan {
  Aim aim = Aim::hold;
  int target = kNowhere;

  bool is_made() const { return target != kNowhere; }
  bool operator==(const Plan&) const = default;
};

struct Army {
  int side = kBlue;
  int number = 0;  // among all that its side has raised, from 1
  int province = kNowhere;
  int points = 0;  // none once it is gone
  bool mounted = false;
  bool has_train = false;
  bool inside = false;  // behind walls, with the enemy outside them
  double rumour = 1;    // the enemy takes it for this many times its points

  // This season.
  int mp = 0;
  int forced_marches = 0;
  int came_from = kNowhere;
  int contact = 0;      // its place, from 1, among the armies that have brought on a battle
  int last_fought = 0;  // the latest such contact in which it has defended
  bool moved = false;
  bool has_retreated = false;
  bool pinned = false;
  bool assaults = false;

  // Its player's notes.
  Plan plan;
  bool is_raider = false;

  bool is_at(int place) const { return points > 0 && province == place; }
};

// Where points go.
enum class Loss : std::uint8_t { battle, march, claim, winter, retreat, capture };
constexpr int kLosses = 6;

struct Ledger {
  std::int64_t head_start = 0;  // over the usual starting points, in a war under way
  std::int64_t bought = 0;
  std::int64_t recovered = 0;
  std::array<std::int64_t, kLosses> lost{};  // in battle, before any recover
};

struct Side {
  std::vector<Army> armies;      // those that go stay here, with no points, until the season ends
  std::vector<int> settlements;  // in the order of the War's
  int armies_raised = 0;
  int talents = 0;
  int provinces = 0;
  int full_income = 0;  // with none of them besieged
  int capital = kNowhere;
  bool out = false;
  Ledger ledger;

  template <class Test>
  int count_armies(const Test& test) const {
    int count = 0;
    for (const Army& army : armies) count += army.points > 0 && test(army) ? 1 : 0;
    return count;
  }

  std::int64_t points() const {
    std::int64_t total = 0;
    for (const Army& army : armies) total += army.points;
    return total;
  }
};

struct World : MapWorld<Config> {
  // Throws InputError for a mistake in the map.
  explicit World(const Rules& rules);

  std::vector<Province> drawn;  // as a designer's map has them; on a grid, blank
  bool is_position = false;     // the war is under way, and `drawn` has all that each side holds

  // Those that the side starts with.
  int count_settlements(int side) const;

  // That one side could ever have.
  int most_armies() const;

  std::array<double, 256> rumours{};  // equally likely errors in guessing an army's points
};

}  // namespace wargauge::warmaster
