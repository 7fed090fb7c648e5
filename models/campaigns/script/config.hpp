// The settings that every script has. Each one's meaning and default are in config.cpp.
#pragma once

#include "models/battle/unequal/config.hpp"
#include "sim/measures.hpp"

namespace wargauge::script {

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

}  // namespace wargauge::script
