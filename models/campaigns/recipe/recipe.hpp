// What a recipe's rules say, apart from their formulas, which are read by key.
#pragma once

#include <array>
#include <span>

#include "models/battle/unequal/config.hpp"
#include "models/campaigns/recipe/position.hpp"
#include "models/kit/lands.hpp"
#include "models/kit/skill_doubt.hpp"
#include "sim/measures.hpp"

namespace wargauge::recipe {

enum class Phase { start, round_start, before_battle, after_battle, after_claim, round_end, end };
constexpr std::array kPhases = {"start",     "round_start", "before_battle", "after_battle", "after_claim",
                                "round_end", "end"};

constexpr std::size_t kMostTracks = 100;
constexpr std::size_t kMostRules = 200;
constexpr std::size_t kMostMeasures = 100;
constexpr int kMostRepeats = 100;
constexpr std::size_t kMostCells = 1000;  // of one table

enum class Pairing { random, round_robin, swiss, ladder, knockout, challenge, map };

// The keys of the formulas that any recipe may have.
constexpr const char* kRounds = "rounds";
constexpr const char* kUntil = "until";
constexpr const char* kTakesPart = "pairing.when";
constexpr const char* kAllow = "pairing.allow";
constexpr const char* kPrefer = "pairing.prefer";
constexpr const char* kCapture = "map.capture";
constexpr const char* kStrength = "battle.strength";
constexpr const char* kEdge = "battle.edge";
constexpr const char* kScore = "battle.score";
constexpr const char* kRankBy = "standings.by";
constexpr const char* kCondition = "standings.condition";
constexpr const char* kOut = "standings.out";

struct Seat {
  std::string name;
  double skill = 0;
};

// The settings that every recipe has. Each one's meaning and default are in keys.cpp.
struct Config {
  int players;
  bool carry_over;
  Pairing pairing;
  int playoff;
  std::string round_word;
  std::string holdings_word;
  std::string condition_word;
  std::string out_word;
  unequal::Config battle;
  Thresholds thresholds;
  std::vector<Seat> seats;
};

Config read_config(const Rules& rules);

// With the keys that the entries declare by using them.
std::shared_ptr<Schema> make_schema(std::span<const Entry> entries);

// Something that the designer has named, under a heading such as [rules.victory].
struct Part {
  std::string section;             // "rules"
  std::string name;                // "victory"
  std::vector<std::string> items;  // the rest of each key that is under it: "when", "add.score"

  std::string key(std::string_view item = "") const;
};

// Each list is in the order written.
struct Recipe {
  explicit Recipe(Rules its_rules);

  std::string text(const std::string& key) const { return to_text(rules.value(key)); }
  bool has(const std::string& key) const;  // anything but "" or "none"
  Phase phase_of(const Part& part) const;
  bool is_enabled(const Part& rule) const { return std::get<bool>(rules.value(rule.key("enabled"))); }
  Range plain_limits(const Part& track) const;  // infinite where there is none, or it is a formula
  bool pairs_by_standings() const {
    return config.pairing == Pairing::swiss || config.pairing == Pairing::ladder;
  }
  bool goes_round_once() const {
    return config.pairing == Pairing::round_robin && !has(kUntil) && !has(kTakesPart);
  }                                                                      // unless `rounds` says otherwise
  bool has_strengths() const { return has(kStrength) && !has(kScore); }  // or else upsets go by condition
  bool has_targets() const { return config.pairing == Pairing::challenge || is_on_map(); }
  bool is_on_map() const { return config.pairing == Pairing::map; }
  bool has_absence() const { return !attendance.is_full(); }
  bool has_forfeits() const;

  // A key that was written, to blame for a mistake in the part as a whole.
  std::string first_key(const Part& part) const;

  Rules rules;
  Config config;
  AtlasConfig atlas;
  std::vector<Part> custom;
  std::vector<Part> choices;
  std::vector<Part> tracks;
  std::vector<Part> formulas;
  std::vector<Part> tables;
  std::vector<Part> named_rules;
  std::vector<Part> measures;
  Position position;
  Attendance attendance;
  SkillDraw draw_skills;
};

struct Table {
  std::vector<std::string> rows;     // their headings
  std::vector<std::string> columns;  // none if it has just the one
  std::vector<std::string> cells;    // their keys, row by row
};

// Throws InputError if it has no rows, or one has the wrong number of cells.
Table read_table(const Recipe& recipe, const Part& table);

// Null if none has that name.
const Part* find_part(const std::vector<Part>& parts, std::string_view name);

// Those that no formula need be read to find.
std::vector<Conflict> find_conflicts(const Recipe& recipe);

}  // namespace wargauge::recipe
