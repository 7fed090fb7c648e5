#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "io/file_source.hpp"
#include "sim/system.hpp"

namespace wargauge {

// Campaign systems, and the rule files that can be named in place of a path.
struct Registry {
  std::vector<std::shared_ptr<const CampaignSystem>> systems;
  std::map<std::string, std::string> rule_files;  // name to TOML text

  FileSource files = file_on_disk;  // where the loader finds any others, and those that they name

  // If set, every preparer keeps its work here, in about so many bytes.
  std::shared_ptr<PreparedWork> kept = nullptr;
  std::size_t kept_bytes = Sampling().kept_bytes;

  Audience audience = Audience::command_line;

  // Null for an unknown name.
  const CampaignSystem* find(const std::string& name) const;

  // For the rules of any of these systems. The registry must outlive it.
  Preparer make_preparer(Sampling sampling = {}) const;
};

// The files in each system's rules/ folder. The build generates this function.
const std::map<std::string, std::string>& built_in_rules();

// A program with systems of its own adds them to a copy.
Registry built_in_registry();

}  // namespace wargauge
