#include "io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <locale>
#include <numeric>
#include <sstream>
#include <tuple>
#include <utility>

namespace wargauge {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

std::string without_last_zeros(std::string number) {
  if (number.find('.') != std::string::npos) number.erase(number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.pop_back();
  return number == "-0" ? "0" : number;
}

std::string_view after_last_dot(std::string_view key) { return key.substr(key.rfind('.') + 1); }

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::array<std::string_view, 5> kBlanks = {" ", "\t", "\r", "\n", "\u00A0"};
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

bool is_near_miss(std::string_view word, std::string_view meant) {
  const std::size_t slips = meant.size() > 6 ? 2 : 1;
  return word.size() <= meant.size() + slips && edit_distance(word, meant) <= slips;
}

bool is_identifier(std::string_view text) {
  const std::locale& plain = std::locale::classic();
  return !text.empty() && std::isalpha(text.front(), plain) &&
         std::ranges::all_of(text,
                             [&plain](char letter) { return letter == '_' || std::isalnum(letter, plain); });
}

std::string folded(std::string_view text) {
  std::string result(trim(text));
  for (char& letter : result) letter = std::tolower(letter, std::locale::classic());
  return result;
}

std::string uncapitalised(std::string text) {
  if (!text.empty()) text.front() = std::tolower(text.front(), std::locale::classic());
  return text;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text.front() = std::toupper(text.front(), std::locale::classic());
  return text;
}

bool has_control_characters(std::string_view text) {
  return std::ranges::any_of(text, [](char letter) { return std::iscntrl(letter, std::locale::classic()); });
}

std::string replace_control_characters(std::string text, char with) {
  std::ranges::replace_if(
      text, [](char letter) { return std::iscntrl(letter, std::locale::classic()); }, with);
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
#ifdef __cpp_lib_to_chars
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
#else  // libc++ reads only whole numbers that way. strtod would take more forms, such as 0x10.
  if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
    return std::nullopt;
  const std::string copy(text);
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(copy.c_str(), &end);
  if (*end != '\0' || (errno == ERANGE && std::fpclassify(number) != FP_SUBNORMAL)) return std::nullopt;
#endif
  return number;
}

std::string with_commas(std::uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string plain_number(double number) { return without_last_zeros(fmt::format("{:.3f}", number)); }

std::string to_digits(double number, int digits) {
  constexpr int kLeastPower = -9;
  constexpr int kMostPower = 14;
  if (number == 0 || !std::isfinite(number)) return plain_number(number);
  const int power = static_cast<int>(std::floor(std::log10(std::abs(number))));
  if (power < kLeastPower || power > kMostPower)
    return fmt::format("{}×10^{}",
                       without_last_zeros(fmt::format("{:.{}f}", number / std::pow(10.0, power), digits - 1)),
                       power);
  return without_last_zeros(fmt::format("{:.{}f}", number, std::max(0, digits - 1 - power)));
}

std::string first_sentence(std::string_view text) {
  std::size_t end = text.find(". ");
  while (end != std::string_view::npos && end + 2 < text.size() && text[end + 2] >= 'a' &&
         text[end + 2] <= 'z')
    end = text.find(". ", end + 1);  // "e.g. a"
  text = trim(text.substr(0, end));
  return std::string(text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0)));
}

std::string as_sentence(std::string_view text) {
  text = trim(text);
  return std::string(text) + (text.ends_with('.') || text.ends_with('?') || text.ends_with('!') ? "" : ".");
}

std::string name_in_words(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string plural(std::string_view thing) {
  const std::string word(thing);
  if (word.ends_with('s') || word.ends_with('x') || word.ends_with("ch") || word.ends_with("sh"))
    return word + "es";
  const bool y_follows_consonant =
      word.size() > 1 && word.ends_with('y') &&
      std::string_view("aeiou").find(word[word.size() - 2]) == std::string_view::npos;
  return y_follows_consonant ? word.substr(0, word.size() - 1) + "ies" : word + 's';
}

std::string count_of(std::int64_t number, std::string_view thing) {
  return fmt::format("{} {}", fmt::group_digits(number), number == 1 ? std::string(thing) : plural(thing));
}

std::string listed(const std::vector<std::string>& items, std::string_view last_joint) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last_joint, items.back());
}

std::string listed_up_to(std::size_t most, std::vector<std::string> items) {
  if (items.size() > most) {
    items[most - 1] = fmt::format("{} more", items.size() - most + 1);
    items.resize(most);
  }
  return listed(items);
}

std::vector<std::string> split_at(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

std::string_view unquoted(std::string_view text) {
  const bool quoted =
      text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(letter, std::locale::classic()) ||
           std::string_view("+,-./:=_").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return fmt::format("'{}'", fmt::join(split_at(text, '\''), R"('\'')"));
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  constexpr std::size_t kLongestKey = 100;
  word = word.substr(0, kLongestKey);
  // A key typed under the wrong heading, or none, is as near as one with a letter wrong; but the
  // heading is a better guide than a last part that is half wrong.
  const auto distance = [word](const std::string& candidate) {
    const std::size_t whole = edit_distance(word, candidate);
    return std::tuple(std::min(whole, 1 + 3 * edit_distance(after_last_dot(word), after_last_dot(candidate))),
                      whole, !std::ranges::is_permutation(word, candidate));
  };
  return *std::ranges::min_element(candidates, {}, distance);
}

std::string wrap(std::string_view paragraph, std::size_t width, std::string_view indent) {
  std::istringstream words{std::string(paragraph)};
  std::string result;
  std::string line;
  for (std::string word; words >> word;) {
    if (!line.empty() && line.size() + 1 + word.size() > width) result += std::exchange(line, "") + '\n';
    line += line.empty() ? indent : " ";
    line += word;
  }
  return result + line + '\n';
}

}  // namespace wargauge
