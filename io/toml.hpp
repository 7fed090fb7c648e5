#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace wargauge {

using TomlScalar = std::variant<bool, std::int64_t, double, std::string>;

struct TomlEntry {
  std::string key;                  // dotted, in lower case
  std::optional<TomlScalar> value;  // none for a list or a date
  int tables = 0;                   // for [[key]]: how many there are
  int line = 0;
  std::vector<TomlScalar> list;  // empty unless it is a list of plain values
  std::vector<int> item_lines;   // of any list's items
};

// Every value of a document, in the order written. [[player]] tables give an entry "player", then
// "player.1.name" and so on. Throws InputError, with `file` and the line, if the text is not TOML.
std::vector<TomlEntry> parse_toml(std::string_view text, const std::string& file);

// A value as it is written in a TOML file.
std::string to_toml(const TomlScalar& value);

// Several lines stand as they are, in triple quotes, if TOML lets them.
std::string lines_to_toml(const std::string& text);

// What people who do not know TOML most often mean by a line that it rejects; or nothing.
std::string advice_on_toml(std::string_view complaint, std::string_view text, std::size_t line_number);

// Of the dotted parts of a key or heading, and of brackets within brackets.
constexpr int kDeepestToml = 16;

// The first line that goes deeper than that, if any. Ask before parsing: toml++ does not limit a key's parts,
// and recurses over them.
std::optional<int> line_nested_too_deep(std::string_view toml);

}  // namespace wargauge
