// Who reads a message. Advice may name only what its reader has: flags and commands, or tabs and controls.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wargauge {

// A Registry has one, and hands it on to the Rules and the files that are loaded from it.
enum class Audience : std::uint8_t { command_line, workbench };

inline std::string worded_for(Audience audience, std::string_view on_command_line,
                              std::string_view in_workbench) {
  return std::string(audience == Audience::workbench ? in_workbench : on_command_line);
}

}  // namespace wargauge
