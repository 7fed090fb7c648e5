
#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <filesystem>
#include <locale>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// A path is the standard library's one converter between UTF-8 and UTF-32 that is not deprecated.
std::u32string letters_of(const std::string& name) {
  try {
    return std::filesystem::path(name).u32string();
  } catch (const std::filesystem::filesystem_error&) {
    throw InputError("a name is not UTF-8 text");
  }
}

}  // namespace

std::string tidy_name(std::string_view name) {
  std::string tidy;
  std::string visible(name);
  // Pasted from web pages and other files: a zero-width space, a word joiner, a byte-order mark.
  for (const char* unseen : {"\u200B", "\u2060", "\uFEFF"}) boost::algorithm::erase_all(visible, unseen);
  for (name = trim(visible); !name.empty();) {
    const bool is_gap = name.starts_with(' ') || name.starts_with("\u00A0");
    tidy += is_gap ? ' ' : name.front();
    name = is_gap ? trim(name) : name.substr(1);
  }
  return tidy;
}

std::string name_key(std::string_view name) {
  const std::string tidy = tidy_name(name);
  if (std::ranges::all_of(tidy, [](unsigned char byte) { return byte < 0x80; })) return folded(tidy);
  static const std::locale unicode("C.UTF-8");
  std::u32string letters = letters_of(tidy);
  constexpr std::u32string_view kTypeset = U"‘’“”–—";
  constexpr std::u32string_view kTyped = U"''\"\"--";
  for (char32_t& letter : letters) {
    if (const std::size_t at = kTypeset.find(letter); at != std::u32string_view::npos) letter = kTyped[at];
    // By way of the capital, which both Greek sigmas share.
    letter = std::tolower(std::toupper(static_cast<wchar_t>(letter), unicode), unicode);
  }
  return std::filesystem::path(letters).string();
}

}  // namespace wargauge
