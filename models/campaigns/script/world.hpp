#pragma once

#include "models/campaigns/script/config.hpp"
#include "models/campaigns/script/declarations.hpp"

namespace wargauge::script {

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
