// The files that settings name. The loader has read them, so no model opens one.
#pragma once

#include "io/file_source.hpp"
#include "io/input_error.hpp"
#include "sim/rules.hpp"

namespace wargauge {

// For any value of the parameter. Rules that no loader made have their files on the disk.
inline std::shared_ptr<const InputFile> file_for(const Rules& rules, const Parameter& parameter,
                                                 const std::string& path) {
  return rules.inputs ? rules.inputs(path, parameter.limit_mb) : file_on_disk(path, parameter.limit_mb);
}

// Null if the setting is empty.
inline std::shared_ptr<const InputFile> named_file(const Rules& rules, const std::string& key) {
  const std::string path = to_text(rules.value(key));
  return path.empty() ? nullptr : file_for(rules, *rules.schema->find(key), path);
}

// Where it was set. Its origin ends with any line.
inline InputPlace place_of(const Setting& setting) {
  return {setting.line > 0 ? setting.origin.substr(0, setting.origin.rfind(':')) : setting.origin,
          setting.line};
}

}  // namespace wargauge
