#include "io/decimal_marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "io/text.hpp"

namespace wargauge {
namespace {

// With a keyboard's minus sign, spaces and apostrophes.
std::string retyped(std::string_view cell) {
  std::string text(cell);
  for (const char* minus : {"\u2212", "\u2013"}) boost::algorithm::replace_all(text, minus, "-");
  for (const char* gap : {"\u00A0", "\u202F", "\u2009"}) boost::algorithm::replace_all(text, gap, " ");
  boost::algorithm::replace_all(text, "\u2019", "'");
  return std::string(trim(text));
}

// As in "-1,250,000": up to three digits, and then threes.
bool is_grouped(std::string_view text, char separator) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::vector<std::string> groups = split_at(text, separator);
  return groups.size() > 1 &&
         text.find_first_not_of(std::string("0123456789") + separator) == std::string::npos &&
         text.front() != '0' && text.front() != separator && groups.front().size() <= 3 &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](const std::string& group) { return group.size() == 3; });
}

// Without the separators that can only part thousands: a space or apostrophe, a mark that comes twice, or one
// that the other mark follows.
std::string ungrouped(const std::string& text) {
  const std::size_t first = text.find_first_of(" '.,");
  if (first == std::string::npos) return text;
  const char separator = text[first];
  const std::size_t end = std::min(text.size(), text.find_last_of(separator) + 4);
  std::string whole = text.substr(0, end);
  const bool has_decimals = end < text.size() && (text[end] == '.' || text[end] == ',');
  const bool is_plain =
      has_decimals || (end == text.size() && (separator == ' ' || separator == '\'' || end > first + 4));
  if (!is_plain || !is_grouped(whole, separator)) return text;
  std::erase(whole, separator);
  return whole + text.substr(end);
}

}  // namespace

std::optional<double> DecimalMarks::read(std::string_view cell, int line) {
  const bool is_bare = cell.find_first_not_of("0123456789") == std::string_view::npos;
  if (is_bare) return parse_number(cell);
  const std::string typed = retyped(cell);
  const std::string text = ungrouped(typed);
  for (const char sign : {'.', ','}) {
    if (std::ranges::count(text, sign) < std::ranges::count(typed, sign))
      mark_of(sign).parts_thousands = true;
  }
  const std::size_t at = text.find_first_of(".,");
  if (at == std::string::npos) return parse_number(text);
  std::string with_point(text);
  with_point[at] = '.';
  const std::optional<double> number = parse_number(with_point);
  if (!number) return std::nullopt;

  Mark& mark = mark_of(text[at]);
  const bool like_thousands = is_grouped(text, text[at]);
  if (!like_thousands) {
    mark.settled = true;
  } else if (!mark.first_doubt) {
    mark.first_doubt = {
        line,
        fmt::format(
            "\"{0}\" could be a decimal or over a thousand. Write {1}{2}, or for a decimal add a zero: {0}0",
            text, text.substr(0, at), text.substr(at + 1))};
  }
  return number;
}

std::optional<DecimalMarks::Doubt> DecimalMarks::doubt() const {
  for (const Mark& mark : marks_) {
    if (mark.first_doubt && (!mark.settled || mark.parts_thousands)) return mark.first_doubt;
  }
  return std::nullopt;
}

}  // namespace wargauge
