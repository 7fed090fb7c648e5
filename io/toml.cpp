#include "io/toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// "2.000" is two thousand in much of the world, so it stays text, for its reader to judge. The parser keeps a
// number's width, but not its text.
TomlScalar real_of(const toml::value<double>& real) {
  const double number = real.get();
  const std::string text = fmt::format("{:.3f}", number);
  const bool is_doubtful = number != 0 && std::abs(number) < 1000 && number == std::floor(number) &&
                           real.source().end.column - real.source().begin.column == text.size();
  return is_doubtful ? TomlScalar(text) : number;
}

std::optional<TomlScalar> scalar_of(const toml::node& node) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* whole = node.as_integer()) return whole->get();
  if (const auto* real = node.as_floating_point()) return real_of(*real);
  if (const auto* text = node.as_string()) return text->get();
  return std::nullopt;
}

std::vector<TomlScalar> list_of(const toml::node& node) {
  std::vector<TomlScalar> list;
  if (!node.is_array()) return list;
  for (const toml::node& item : *node.as_array()) {
    const std::optional<TomlScalar> value = scalar_of(item);
    if (!value) return {};
    list.push_back(*value);
  }
  return list;
}

int line_of(const toml::node& node) { return static_cast<int>(node.source().begin.line); }

// Text in triple quotes may begin on the line after them.
int first_line_of(const toml::node& node) {
  if (!node.is_string()) return line_of(node);
  const auto breaks = std::ranges::count(node.as_string()->get(), '\n');
  return std::clamp(static_cast<int>(node.source().end.line - breaks), line_of(node), line_of(node) + 1);
}

std::vector<int> item_lines(const toml::node& node) {
  std::vector<int> lines;
  if (!node.is_array()) return lines;
  for (const toml::node& item : *node.as_array()) lines.push_back(line_of(item));
  return lines;
}

// The parser's own order is the alphabet's.
auto in_written_order(const toml::table& table) {
  std::vector<std::pair<std::string_view, const toml::node*>> items;
  for (const auto& [name, node] : table) items.emplace_back(name.str(), &node);
  std::ranges::stable_sort(items, std::less(), [](const auto& item) { return item.second->source().begin; });
  return items;
}

// Each entry spells out its whole key, so a long heading would be copied for every line below it.
void flatten(const toml::table& table, const std::string& prefix, const std::string& file,
             std::vector<TomlEntry>& entries) {
  constexpr std::size_t kLongestKey = 256;
  constexpr std::size_t kMostKeys = 10'000;
  for (const auto& [name, item] : in_written_order(table)) {
    const toml::node& node = *item;
    const std::string key = prefix + folded(name);
    const int line = line_of(node);
    if (key.size() > kLongestKey) {
      throw InputError(
          Mistake{{file, line},
                  fmt::format("this key, with its heading, is over the limit of {} letters", kLongestKey)});
    }
    if (entries.size() >= kMostKeys)
      throw InputError(fmt::format("{} is over the limit of {} keys", file, with_commas(kMostKeys)));
    if (const toml::table* inner = node.as_table()) {
      flatten(*inner, key + '.', file, entries);
    } else if (node.is_array_of_tables()) {
      entries.push_back(
          {key, std::nullopt, static_cast<int>(node.as_array()->size()), line, {}, item_lines(node)});
      int number = 0;
      for (const toml::node& one : *node.as_array()) {
        flatten(*one.as_table(), fmt::format("{}.{}.", key, ++number), file, entries);
      }
    } else {
      entries.push_back({key, scalar_of(node), 0, first_line_of(node), list_of(node), item_lines(node)});
    }
  }
}

}  // namespace

std::vector<TomlEntry> parse_toml(std::string_view text, const std::string& file) {
  if (const std::optional<int> line = line_nested_too_deep(text)) {
    throw InputError(Mistake{{file, *line},
                             fmt::format("this is nested too deep. The limit is {0} dotted parts in a key, "
                                         "and {0} brackets within one another",
                                         kDeepestToml)});
  }
  std::vector<TomlEntry> entries;
  try {
    flatten(toml::parse(text), "", file, entries);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string hint = advice_on_toml(error.description(), text, line);
    const std::string complaint(error.description());
    throw InputError(Mistake{{file, static_cast<int>(line)},
                             hint.empty() ? complaint : fmt::format("{} ({})", hint, complaint)});
  }
  std::ranges::stable_sort(entries, {}, &TomlEntry::line);
  return entries;
}

std::string to_toml(const TomlScalar& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value(*text), toml::format_flags::allow_unicode_strings);
    return quoted.str();
  }
  std::string digits = std::visit([](const auto& plain) { return fmt::format("{}", plain); }, value);
  if (std::holds_alternative<double>(value) && digits.find_first_of(".en") == std::string::npos) {
    digits += ".0";
  }
  return digits;
}

std::string lines_to_toml(const std::string& text) {
  const std::vector<std::string> lines = split_at(text, '\n');
  const bool can_stand = lines.size() > 1 && text.find("'''") == std::string::npos &&
                         std::ranges::none_of(lines, has_control_characters);
  return can_stand ? fmt::format("'''\n{}'''", text) : to_toml(text);
}

}  // namespace wargauge
