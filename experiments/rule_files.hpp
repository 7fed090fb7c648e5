#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/toml.hpp"
#include "models/registry.hpp"

namespace wargauge {

struct RuleFile {
  std::string label;             // the built-in's name, or the path
  std::string default_name;      // the built-in's name, or the file's stem
  std::filesystem::path folder;  // that its paths are relative to
  std::vector<TomlEntry> entries;
  bool built_in = false;

  // Null if the file does not set `key`.
  const TomlEntry* find(std::string_view key) const;
  std::string place(const TomlEntry& entry) const;
};

// From its text alone. It reads nothing.
RuleFile parse_rule_file(const std::filesystem::path& path, std::string_view text);

// Reads `source`, a built-in name or a path, and all that it extends. The most basic comes first.
std::vector<RuleFile> read_rule_files(const Registry& registry, const std::string& source);

}  // namespace wargauge
