#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/input_error.hpp"
#include "io/toml.hpp"
#include "models/registry.hpp"

namespace wargauge {

struct RuleFile {
  std::string label;             // the built-in's name, or the path
  std::string default_name;      // the built-in's name, or the file's stem
  std::filesystem::path folder;  // that its paths are relative to
  std::vector<TomlEntry> entries;
  bool built_in = false;
  std::uint32_t checksum = 0;  // of its text, if it was read from a file

  // Null if the file does not set `key`.
  const TomlEntry* find(std::string_view key) const;
  InputPlace locate(const TomlEntry& entry) const { return {label, entry.line}; }
  std::string place(const TomlEntry& entry) const { return locate(entry).text(); }
};

// From its text alone. It reads nothing.
RuleFile parse_rule_file(const std::filesystem::path& path, std::string_view text);

bool is_script(const std::filesystem::path& path);

// The rule file that a script stands for when it is given alone. It sets the parameter with that `role`, of
// the system that has one.
RuleFile rules_for_script(const Registry& registry, const std::filesystem::path& path, ParameterRole role,
                          const std::string& value);

// Reads `source`, a built-in name or a path, and all that it extends. The most basic comes first.
std::vector<RuleFile> read_rule_files(const Registry& registry, const std::string& source);

}  // namespace wargauge
