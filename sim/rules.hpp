#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/parameter.hpp"

namespace wargauge {

struct InputFile;                    // see io/file_source.hpp
enum class Audience : std::uint8_t;  // see io/audience.hpp

struct Setting {
  Value value;
  std::string origin;  // "FILE:LINE", or the option that set it
  int line = 0;        // that LINE, if it is from a file
};

// A line of a rule file, before anything is known of its key.
struct Entry {
  std::string key;
  std::optional<Value> value;  // none for a list
  std::vector<Value> list;
};

// One variant of a system: its schema, and the values given for it.
struct Rules {
  std::string system;
  std::string name;
  std::string description;
  std::shared_ptr<const Schema> schema;
  std::map<std::string, Setting> settings;  // a key that is absent has its default
  std::vector<std::string> files;           // the rule files that it was read from

  std::string source;  // the built-in or file that the user named

  // The loader's FileSource, which has the files that the settings name. See `named_file`.
  std::function<std::shared_ptr<const InputFile>(const std::filesystem::path&, std::uintmax_t)> inputs = {};

  Audience audience = {};  // of any advice about them

  // The key must be in the schema.
  const Value& value(const std::string& key) const;

  // False while another setting leaves this parameter with no part in play.
  bool is_active(const Parameter& parameter) const { return unmet_requirement(parameter) == nullptr; }

  // Its own, or that of a parameter which it requires.
  const Requirement* unmet_requirement(const Parameter& parameter) const;

  int players() const;

  // Every key of the schema, with a player's for each seat, and those of any mix.
  std::vector<std::string> keys() const;

  // Whether any one player has a setting.
  bool has_roster() const;
};

// Settings that are each valid, but do not go together.
struct Conflict {
  std::vector<std::string> keys;
  std::string message;
};

}  // namespace wargauge
