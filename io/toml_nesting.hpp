#pragma once

#include <optional>
#include <string_view>

namespace wargauge {

// Of the dotted parts of a key or heading, and of brackets within brackets.
constexpr int kDeepestToml = 16;

// The first line that goes deeper than that, if any. Ask before parsing: toml++ does not limit a key's parts,
// and recurses over them.
std::optional<int> line_nested_too_deep(std::string_view toml);

}  // namespace wargauge
