// The settings of the Warmaster campaign. Each one's meaning and default are in parameters.cpp.
#pragma once

#include <array>
#include <string>

#include "models/campaigns/warmaster/doctrine.hpp"
#include "models/kit/map_state.hpp"

namespace wargauge::warmaster {

constexpr int kBlue = 0;
constexpr int kRed = 1;
constexpr int kSides = 2;
constexpr int kNobody = -1;
constexpr int kSeasons = 4;

constexpr int enemy_of(int side) { return 1 - side; }

enum class Placement { draft, mirrored };
enum class TabletopAttacker { larger, mover };
enum class LosersFate { fall_back, pay_retreat, destroyed };
enum class GarrisonsFate { destroyed, marches_out };
enum class Elimination { no_settlements, capital_lost, no_settlements_or_armies };

struct Seat {
  std::string name;
  double skill = 0;
  int initiative = 0;
  std::optional<int> starting_troops;
  std::optional<int> starting_talents;
  Doctrine doctrine{};  // in play, read it by `War::doctrine_of`
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, and it is grouped for its readers
struct Config : MapConfig {
  int years;
  bool carry_over;
  Elimination elimination;

  int wild, silver_mines, gold_mines;

  int cities, towns, provinces;
  Placement placement;
  int capital_army, town_army, capital_wall, town_wall;

  int armies_per_city, armies_per_town, provinces_per_army, max_points;
  int max_mounted, mounted_cost, mounted_mp;
  double mounted_multiplier;
  int max_trains, train_cost;
  bool hidden_strength;
  double noise;

  int city_income, town_income, silver_income, gold_income, province_income;
  bool talents_keep;
  int points_per_talent;
  std::array<int, kHighestWall> wall_costs;
  int upgrades_per_year;

  Dice initiative_die;
  int odd_tie;
  std::array<int, kSeasons> season_mp;
  int own_mp, supplied_mp, unsupplied_mp, contact_mp, forced_mp, forced_limit;
  bool contact_additive;
  int own_attrition, supplied_attrition, unsupplied_attrition, forced_attrition, winter_attrition;
  bool besiegers_winter;
  int claim_mp, claim_attrition, retreat_mp, retreat_attrition;

  TabletopAttacker tabletop_attacker;
  double terrain_multiplier, winner_recovery, loser_recovery;
  LosersFate losers_fate;
  bool neutral_refuge;

  int lay_mp, assault_mp, militia, wall_damage;
  std::array<int, kHighestWall> food_seasons;
  double siege_recovery, wall_bonus, min_siege_ratio;
  bool assault_allowed, count_first_season, empty_resists, needs_claim;
  GarrisonsFate garrisons_fate;

  int big_battle;
  std::vector<Seat> seats;

  int starting_points() const { return cities * capital_army + towns * town_army; }
  double wall_multiplier(int level) const { return 1 + level * wall_bonus; }
};

std::vector<Conflict> find_conflicts(const Config& config);

std::shared_ptr<const Schema> make_schema();
Config read_config(const Rules& rules);

}  // namespace wargauge::warmaster
