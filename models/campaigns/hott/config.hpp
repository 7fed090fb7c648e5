#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/audience.hpp"
#include "models/battle/field/config.hpp"
#include "models/battle/model.hpp"
#include "models/campaigns/hott/strategies.hpp"
#include "models/kit/attendance.hpp"
#include "models/kit/skill_doubt.hpp"
#include "sim/measures.hpp"
#include "sim/rules.hpp"

namespace wargauge::hott {

constexpr int kMaxFactions = 16;
constexpr int kMaxMorale = battle::kArmyPoints;
constexpr const char* kMoraleFormula = "formulas.morale_change";

enum class Pairing { cards, rotation };
enum class BreakRule { morale, compared };
enum class BandsCount { destroyed, all_losses };

// A player, or the ghost.
struct Faction {
  std::string name;
  double skill = 0;
  std::optional<Targeting> own_targeting, own_ties;
  std::optional<ProvinceChoice> own_province_choice;
  std::string army;
  std::string terrain;
  std::optional<int> start_morale, start_provinces;  // as they are written

  int morale = 0;  // when play begins
  int provinces = 0;
};

class Formulas;

// Each parameter's meaning is beside its declaration, in config.cpp.
struct Config {
  int players, years, seasons_per_year;
  Pairing pairing;
  Targeting targeting, targeting_ties;
  bool carry_over;
  int provinces_start;
  std::string province_terrain;
  ProvinceChoice province_choice;
  bool towns_revolt;

  int morale_start, morale_min, morale_max;
  int victory, failed_attack, nothing_to_cede, general_lost, general_destroyed, stronghold_captured;
  int light_casualties, heavy_casualties, crushing_casualties;
  int light_from, heavy_from, crushing_from;
  BandsCount bands_count;
  double loss_scale;
  int winter_per_province, winter_flat;

  BreakRule break_rule;
  int break_higher, break_lower, break_far_lower, break_level, break_level_low, level_low_at;
  double far_lower_at;

  std::string break_formula, winter_formula, morale_formula;
  std::shared_ptr<const Formulas> formulas;  // worked out; null until the rules are prepared

  battle::Config battle;
  field::Config field;
  std::shared_ptr<const InputFile> table_file, facts_file;  // that those two name; or null
  Thresholds thresholds;
  std::vector<Faction> factions;  // the players, then the ghost if they are odd in number
  Strategies strategies;
  Audience audience = {};
  int played = 0;  // seasons, in a campaign under way
  Attendance attendance;
  std::optional<SkillDraw> skill_draw;  // none if no skill is in doubt

  int faction_count() const { return static_cast<int>(factions.size()); }
  int battles_per_season() const { return faction_count() / 2; }
  bool in_the_field() const { return battle.model == battle::ModelKind::field; }
  bool has_ghost() const { return players % 2 != 0; }
  bool has_morale_formula() const { return carry_over && !morale_formula.empty(); }
  bool cut_short() const;
  bool may_miss_games() const { return attendance.absent != Absence::stand_in && !attendance.is_full(); }
  bool may_forfeit() const { return attendance.absent == Absence::forfeit && !attendance.is_full(); }

  int length() const;                               // in seasons, from the very first
  int rounds() const { return length() - played; }  // that are left; a `round` counts these, from 0
  bool winter_follows(int round) const { return (played + round + 1) % seasons_per_year == 0; }

  int total_provinces() const;
  // The fewest and most that anyone can hold, after that many more seasons.
  std::pair<int, int> province_range(int seasons) const;
};

std::shared_ptr<const Schema> make_schema();
Config read_config(const Rules& rules);
std::vector<Conflict> find_conflicts(const Config& config);

}  // namespace wargauge::hott
