// A script and its settings, made ready to play.
#pragma once

#include "models/battle/unequal/config.hpp"
#include "models/kit/attendance.hpp"
#include "models/kit/lands.hpp"
#include "models/kit/skill_doubt.hpp"
#include "sim/measures.hpp"
#include "sim/mix.hpp"

namespace wargauge::script {

// The settings that every script has. Each one's meaning and default are in world.cpp.

struct Seat {
  std::string name;
  double skill = 0;
};

struct Config {
  int players;
  bool carry_over;
  std::string script;
  std::string code;
  unequal::Config battle;
  Thresholds thresholds;
  std::vector<Seat> seats;
};

std::shared_ptr<Schema> make_schema();
Config read_config(const Rules& rules);
std::vector<Conflict> find_conflicts(const Rules& rules);

// A page has an arena in each of its workers, and phones have little memory.
#ifdef __wasm__
constexpr std::size_t kMegabytes = 32;
#else
constexpr std::size_t kMegabytes = 256;
#endif
constexpr std::string_view kFeatureKeys = "map.features.";

// What a script does with the name of one of the kit's functions, such as "pair".
enum class NameUse { none, kit, own };

// One name of a script's starting state.
struct StartEntry {
  std::string name;
  Value opening;  // text is the key of the parameter that gives it
};

// What a script says of itself: its parameters, its measures, its starting state and its words.
struct Script {
  // A script may keep things of its own in `c` under any name, and may count on finding nil there at first.
  // Lua cannot tell `c:pair` from `c.pair` in play, so this goes by the text.
  NameUse use_of(std::string_view name) const;

  bool mentions(std::string_view text) const;

  // Whether its rules have the `map.*` keys.
  bool takes_map() const;

  std::string key;                    // of the setting that holds or names it
  Setting code;                       // its text, and where that begins
  std::vector<Parameter> parameters;  // keyed as the script spells them
  std::vector<Parameter> choices;     // likewise, those that each player sets
  std::vector<Measure> measures;
  Vocabulary words = {"round", "", "condition", "holdings", "out"};
  std::vector<StartEntry> start;
};

// Just its key and its code. Throws InputError if its file cannot be read.
Script find_script(const Rules& rules);

// Runs its top level. Throws InputError, with the file and line.
Script read_script(const Rules& rules);

// That of every script, with this one's parameters; and if it has a map, the features that were `declared`.
std::shared_ptr<const Schema> schema_with(const Script& script, const Schema& declared);

// What is set for one choice: by the strategy that is drawn, and then by seat.
using SeatChoices = std::vector<std::vector<Value>>;

// All that is the same in every campaign.
struct World {
  // The script must outlive it.
  World(const Rules& rules, const Script& read);

  Config config;
  const Script& script;
  std::vector<std::pair<std::string, Value>> params;
  std::vector<std::pair<std::string, SeatChoices>> choices;
  SeatChoices throws_until;  // empty if the script fights no c:battle
  MixDraw draw_strategies;
  std::optional<Atlas> atlas;
  std::shared_ptr<const unequal::Model> battles;
  Rules source;  // to say how a campaign is replayed
  Attendance attendance;
  bool asks_who_is_present;
  SkillDraw draw_skills;
  int rounds_played;
  std::vector<std::vector<Value>> start;  // for each of the script's entries, by seat
};

}  // namespace wargauge::script
