// The settings of Blood in the Sand. Each one's meaning and default are in parameters.cpp.
#pragma once

#include <array>
#include <optional>

#include "models/kit/map_state.hpp"

namespace wargauge::sand {

constexpr int kMostArmies = 8;  // in a faction
constexpr int kLongestMove = 10;
constexpr int kMostPieces = 20;  // models in a unit, or rows on a heavy

enum class TurnOrder { rotating, fixed, random };
enum class Elimination { no_armies, no_territory };
enum class Casualties { wear_only, permanent };
enum class Wearers { winner, both };
enum class OnDefeat { reset, keep };
enum class Rounding { losses, survivors };
enum class SizeRule { after_purchase, before_purchase };
enum class AwayRule { hirelings_only, anything, nothing };
enum class Kills { enemy, all };
enum class SiteTrigger { per_battle, per_purchase };
enum class Trapped { destroyed, regroup };
enum class Nature { living, undead };
enum class Hirelings { mercenaries, minions };
enum class MovePolicy { expand, aggressive, turtle, random };
enum class InterceptPolicy { if_favoured, always, never };
enum class SpendPolicy { repair_first, grow, hoard };

// One faction's [[player]] table. What it leaves unset is drawn, or follows the general policy.
struct Seat {
  std::string name;
  double skill = 0;
  std::optional<double> attendance;
  std::optional<Nature> nature;
  std::optional<Hirelings> hires;
  std::optional<MovePolicy> move;
  std::optional<InterceptPolicy> intercept;
  std::optional<SpendPolicy> spend;
  std::optional<double> throw_below;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, and it is grouped for its readers
struct Config : MapConfig {
  bool carry_over;
  int rounds;
  TurnOrder turn_order;
  Elimination elimination;
  double attendance;
  int undead;

  bool shuffle_seats;
  int start_territories;

  int armies;
  int start_points;
  bool can_grow;
  bool rotate_bench;

  int heavy_points;
  int heavy_rows;
  int large_unit_points;
  int large_unit_models;
  int small_unit_points;
  int small_unit_models;
  int solo_points;
  double hireling_efficiency;

  int armies_per_turn;
  int move_range;
  bool interception;
  int interception_range;
  int start_roll_modifier;
  bool intercept_any_destination;
  int interceptions_per_round;
  bool interceptor_advances;
  bool retreat_into_origin;
  bool retreat_captures;
  Trapped trapped;

  int sites_per_type;
  bool sites_cumulative;
  SiteTrigger site_trigger;
  int min_paid;
  int graveyard_bonus;
  int farmland_bonus;
  int mercenary_camp_bonus;
  int minion_village_bonus;

  Dice victor_pay;
  Dice loser_pay;
  int pay_per_unit;
  int pay_per_heavy;
  bool count_inert;
  int objective_pay;
  Kills kills;

  bool recruit;
  AwayRule recruit_away;
  int repair_cost;
  bool repair_away;

  Casualties casualties;
  bool attrition;
  Wearers wearers;
  OnDefeat on_defeat;
  bool wear_piles_up;
  double unit_threshold;
  Rounding rounding;
  int grunts_if_halved;
  int grunts_if_wiped;
  bool wipe_stacks;
  int rows_if_wrecked;
  bool rows_stack;

  int max_points;
  SizeRule size_rule;
  bool size_ignores_wear;
  double first_turn_logit;
  double objective_rate;
  double objective_to_winner;
  double commander_kill_rate;

  MovePolicy move;
  InterceptPolicy intercept;
  SpendPolicy spend;
  double throw_below;
  bool throw_in_defence;
  int early_weeks;

  std::vector<Seat> seats;
};

std::vector<Conflict> find_conflicts(const Config& config);

std::shared_ptr<const Schema> make_schema();
Config read_config(const Rules& rules);

}  // namespace wargauge::sand
