#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/system.hpp"

namespace wargauge {

// Campaign systems, and the rule files that can be named in place of a path.
struct Registry {
  std::vector<std::shared_ptr<const CampaignSystem>> systems;
  std::map<std::string, std::string> rule_files;  // name to TOML text

  // Null for an unknown name.
  const CampaignSystem* find(const std::string& name) const;

  // For the rules of any of these systems. The registry must outlive it.
  Preparer make_preparer(const Sampling& sampling = {}) const;
};

// The files in each system's rules/ folder. The build generates this function.
const std::map<std::string, std::string>& built_in_rules();

// A program with systems of its own adds them to a copy.
Registry built_in_registry();

}  // namespace wargauge
