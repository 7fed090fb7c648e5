// An organiser's list of the league's real members. docs/total-war.md has the format.
#pragma once

#include "models/campaigns/total_war/config.hpp"

namespace wargauge::total_war {

// What it leaves unset is drawn, or follows the faction's settings.
struct SignUp {
  std::string name;
  int faction = 0;
  int round = 0;  // from 0
  std::optional<double> skill;
  std::optional<double> attendance;
  std::optional<Policy> policy;
};

// Throws InputError with every mistake and its line.
std::vector<SignUp> read_roster(const Config& config);

}  // namespace wargauge::total_war
