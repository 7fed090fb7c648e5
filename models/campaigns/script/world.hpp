// A script and its settings, made ready to play.
#pragma once

#include "models/battle/unequal/config.hpp"
#include "sim/measures.hpp"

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
std::vector<Conflict> find_conflicts(const Config& config);

constexpr std::size_t kMegabytes = 256;

// What a script says of itself: its parameters, its measures and its words.
struct Script {
  std::string key;                    // of the setting that holds or names it
  Setting code;                       // its text, and where that begins
  std::vector<Parameter> parameters;  // keyed as the script spells them
  std::vector<Measure> measures;
  Vocabulary words = {"round", "", "condition", "holdings", "out"};
};

// Runs its top level. Throws InputError, with the file and line.
Script read_script(const Rules& rules);

// That of every script, with this one's parameters.
std::shared_ptr<const Schema> schema_with(const Script& script);

// All that is the same in every campaign.
struct World {
  // Throws InputError for a mistake in the script.
  explicit World(const Rules& rules);

  Config config;
  Script script;
  std::vector<std::pair<std::string, Value>> params;
  std::shared_ptr<const unequal::Model> battles;
  std::string replay_command;  // for these rules, less the seed and the campaign
};

}  // namespace wargauge::script
