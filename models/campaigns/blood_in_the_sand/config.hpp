// The settings of Blood in the Sand. Each one's meaning and default are in parameters.cpp, or for a
// player's choice in choices.cpp.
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
enum class SizeRule { after_purchase, before_purchase, agreed };
enum class AwayRule { hirelings_only, anything, nothing };
enum class Kills { enemy, all };
enum class SiteTrigger { per_battle, per_purchase };
enum class Trapped { destroyed, regroup };
enum class Nature { living, undead };
enum class Hirelings { mercenaries, minions };
enum class MovePolicy { expand, aggressive, turtle, random, opportunist };
enum class AttackPolicy { always, if_favoured, never };
enum class Target { nobody, leader, weakest };
enum class WithdrawPolicy { anywhere, forward };
enum class InterceptPolicy { if_favoured, always, never, spare_underdogs };
enum class SizePolicy { largest, smallest };
enum class SpendPolicy { repair_first, grow, hoard };
enum class MendPolicy { heavies_first, units_first, heavies_only };
enum class BuyPolicy { save_up, fill_gaps, solos };
enum class HirePolicy { if_better, always, never };

// One faction's [[player]] table. What it leaves unset is drawn, or follows the general policy.
struct Seat {
  std::string name;
  double skill = 0;
  std::optional<int> starting_bank;
  std::optional<Nature> nature;

  // Its choices. Play reads them only by `War::choice`, since a mix may draw them.
  std::optional<MovePolicy> move;
  std::optional<int> patience;
  std::optional<int> closing_weeks;
  std::optional<double> site_worth;
  std::optional<Target> target;
  std::optional<double> target_worth;
  std::optional<AttackPolicy> attack;
  std::optional<InterceptPolicy> intercept;
  std::optional<double> favoured_at;
  std::optional<WithdrawPolicy> withdraw;
  std::optional<double> throw_below;
  std::optional<bool> throw_in_defence;
  std::optional<SizePolicy> size;
  std::optional<SpendPolicy> spend;
  std::optional<MendPolicy> mend;
  std::optional<BuyPolicy> buy;
  std::optional<int> reserve;
  std::optional<HirePolicy> hire;
  std::optional<Hirelings> hires;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, and it is grouped for its readers
struct Config : MapConfig {
  bool carry_over;
  int rounds;
  TurnOrder turn_order;
  Elimination elimination;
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

  int min_points;
  int max_points;
  SizeRule size_rule;
  bool size_ignores_wear;
  double first_turn_logit;
  double objective_rate;
  double objective_to_winner;
  double commander_kill_rate;

  MovePolicy move;
  int patience;
  int closing_weeks;
  double site_worth;
  Target target;
  double target_worth;
  AttackPolicy attack;
  InterceptPolicy intercept;
  double favoured_at;
  WithdrawPolicy withdraw;
  double throw_below;
  bool throw_in_defence;
  SizePolicy size;
  SpendPolicy spend;
  MendPolicy mend;
  BuyPolicy buy;
  int reserve;
  HirePolicy hire;
  std::optional<Hirelings> hires;  // none if they are drawn

  int early_weeks;

  std::vector<Seat> seats;
};

std::vector<Conflict> find_conflicts(const Config& config);

// The players' choices, for all and for one seat; and other ways to play and to read the rules (choices.cpp).
void declare_policy(Fields<Config>& fields);
void declare_choices(Fields<Seat>& fields);
std::vector<OtherWay> other_ways();

std::shared_ptr<const Schema> make_schema();
Config read_config(const Rules& rules);

}  // namespace wargauge::sand
