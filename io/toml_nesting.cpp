#include "io/toml.hpp"

#include <algorithm>

namespace wargauge {
namespace {

// Of the quoted text with which `rest` begins.
std::size_t quoted_length(std::string_view rest) {
  const char quote = rest.front();
  const std::string_view triple = quote == '"' ? R"(""")" : "'''";
  const std::string_view fence = rest.starts_with(triple) ? triple : triple.substr(0, 1);
  std::size_t at = fence.size();
  while (at < rest.size() && !rest.substr(at).starts_with(fence))
    at += quote == '"' && rest[at] == '\\' ? 2 : 1;
  // Text in triple quotes may itself end with quotes.
  return std::min(rest.size(), fence == triple ? rest.find_first_not_of(quote, at) : at + 1);
}

// Quoted text and comments are passed over whole.
std::size_t piece_length(std::string_view rest) {
  if (rest.front() == '#') return std::min(rest.size(), rest.find('\n'));
  return rest.front() == '"' || rest.front() == '\'' ? quoted_length(rest) : 1;
}

}  // namespace

std::optional<int> line_nested_too_deep(std::string_view toml) {
  int dots = 0;  // since a key could have begun
  int brackets = 0;
  bool in_value = false;
  for (std::size_t at = 0; at < toml.size(); at += piece_length(toml.substr(at))) {
    const char letter = toml[at];
    const bool ends_key = letter == '=' || (letter == ']' && !in_value);
    if ((ends_key && dots >= kDeepestToml) || brackets > kDeepestToml)
      return 1 + static_cast<int>(std::ranges::count(toml.substr(0, at), '\n'));
    if (letter == '[' || letter == '{') ++brackets;
    if (letter == ']' || letter == '}') --brackets;
    if (letter == '.') ++dots;
    if (letter == '=' || letter == ',' || letter == '\n') dots = 0;
    in_value = letter == '=' || (in_value && (letter != '\n' || brackets > 0));
  }
  return std::nullopt;
}

}  // namespace wargauge
