// The settings of the Total War league. Each one's meaning and default are in parameters.cpp, or in a file
// that parameters.hpp names.
#pragma once

#include <array>
#include <optional>

#include "models/campaigns/total_war/habits.hpp"
#include "models/kit/map_state.hpp"

namespace wargauge::total_war {

constexpr int kWhole = 100;  // the shares of one territory
constexpr int kMostTerritories = kMaxAmount / kWhole;
constexpr int kMostMembers = 500;
constexpr int kSizes = 4;

enum class Allocation { random, even };
enum class SameTerritory { all, challenge_only, raid_only };
enum class Rounding { up, nearest, down };
enum class Tiebreak { points_destroyed, none };
enum class Immune { own_capital, any_capital };
enum class Check { immediate, weekly };
enum class Credit { largest, last_blow };
enum class Shields { owner, everyone };

// One faction's [[player]] table. It holds for all who play that army, even once it is conquered.
struct Seat : OwnHabits {
  std::string name;
  double skill = 0;
  std::optional<int> members;
  std::optional<double> attendance;
  std::optional<int> games;
  std::optional<int> conqueror;  // a seat, from 1, in a league under way
  Habits habits{};               // its own, and else the general ones
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, and it is grouped for its readers
struct Config : MapConfig, Habits {
  int weeks;

  bool shuffle_seats;
  int publish_every;
  int hold;

  std::string members_file;
  std::string encoding;
  int members;
  Allocation allocation;
  bool late_join;
  double joins_per_week;
  double quit_rate;
  double quit_per_loss;
  double skill_sd;
  double attendance;
  Absence absent;
  std::optional<double> stand_in_skill;

  bool casual;
  int casual_limit;
  int games_per_attendee;

  int battle_min_points;
  int battle_max_points;
  bool battle_overflow;
  int raid_min_points;
  int raid_max_points;
  int raid_origin_share;
  bool capital_protected;
  Shields capital_shields;
  int other_territory_share;
  bool raid_overflow;
  bool raid_bonus_twice;
  SameTerritory same_territory;
  int min_defender_share;

  bool challenges;
  int challenge_max_points;
  int challenges_per_player;
  int challenges_per_defender;
  int min_target_players;
  bool count_idle_players;
  int challenge_delay;
  bool can_withdraw;
  bool challenger_can_defend;
  int defences_per_player;
  bool challenges_within_attendance;
  double absent_rate;

  int forfeit_unanswered;
  int forfeit_defender_absent;
  int forfeit_challenger_absent;
  double excused_rate;
  double excused_multiplier;
  bool forfeit_includes_bonus;
  bool forfeit_takes_capital;

  int battle_divisor;
  int raid_divisor;
  Rounding rounding;
  int shortfall_tolerance;
  int scenario_bonus;

  std::array<int, kSizes> sizes;
  std::array<int, kSizes> size_weights;
  int shortfall;
  double scenario_rate;
  Tiebreak tiebreak;

  int decay_per_week;
  int idle_weeks;
  double idle_enforced_rate;
  bool decay_needs_border;
  bool capitals_decay;
  bool decay_to_dormant;
  int neighbour_share;
  Immune immune;

  int fatal_share;
  bool join_conqueror;
  Check check;
  Credit credit;

  std::vector<Seat> seats;

  // At the start, unless there is a file of them.
  int starting_members() const;
};

std::vector<Conflict> find_conflicts(const Config& config);

std::shared_ptr<const Schema> make_schema();
Config read_config(const Rules& rules);

}  // namespace wargauge::total_war
