// The files that settings name. The loader has read them, so no model opens one.
#pragma once

#include "io/file_source.hpp"
#include "sim/rules.hpp"

namespace wargauge {

// Null if the setting is empty. Rules that no loader made have their files on the disk.
inline std::shared_ptr<const InputFile> named_file(const Rules& rules, const std::string& key) {
  const std::string path = to_text(rules.value(key));
  if (path.empty()) return nullptr;
  return (rules.inputs ? rules.inputs : file_on_disk)(path, rules.schema->find(key)->limit_mb);
}

}  // namespace wargauge
