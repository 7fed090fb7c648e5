#include "models/kit/table_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <numeric>
#include <string_view>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "sim/history.hpp"

namespace wargauge {
namespace {

// Reads a heading from left to right.
class HeadingReader {
 public:
  explicit HeadingReader(std::string_view text) : rest_(text) {}

  std::optional<Range> read() {
    const std::optional<Range> range = read_range();
    return trim(rest_).empty() ? range : std::nullopt;
  }

 private:
  static constexpr double kOpen = std::numeric_limits<double>::infinity();

  bool take(std::initializer_list<std::string_view> words) {
    rest_ = trim(rest_);
    const auto* word =
        std::ranges::find_if(words, [&](std::string_view one) { return rest_.starts_with(one); });
    if (word == words.end()) return false;
    rest_.remove_prefix(word->size());
    return true;
  }

  bool take_dash() { return take({"-", "–", "—", "−"}); }

  std::optional<double> take_number() {
    const bool negative = take_dash();
    if (!negative) take({"+"});
    const std::string_view digits =
        rest_.substr(0, std::min(rest_.find_first_not_of("0123456789."), rest_.find("..")));
    rest_.remove_prefix(digits.size());
    const std::optional<double> number = parse_number(digits);
    return number && negative ? std::optional(0 - *number) : number;
  }

  std::optional<Range> read_range() {
    const bool from = take({">=", "≥", "at least"});
    const bool up_to = !from && take({"<=", "≤", "at most", "up to"});
    const std::optional<double> first = take_number();
    if (!first) return std::nullopt;
    if (up_to) return Range{-kOpen, *first};
    if (from || take({"+", "or more", "or higher", "or above", "or over"})) return Range{*first, kOpen};
    if (take({"or less", "or fewer", "or lower", "or below", "or under"})) return Range{-kOpen, *first};
    if (!take_dash() && !take({"..", "to"})) return Range{*first, *first};
    // Percentile dice show 100 as 00.
    const std::optional<double> last =
        *first > 0 && trim(rest_) == "00" && take({"00"}) ? 100.0 : take_number();
    if (!last) return std::nullopt;
    return Range{*first, *last};
  }

  std::string_view rest_;
};

Range read_heading(const std::string& heading) {
  const std::optional<Range> range = HeadingReader(folded(heading)).read();
  if (!range)
    throw InputError(fmt::format(
        R"(the heading "{}" is not a number or a range; write it like "7", "2-6", "10+" or "1 or less")",
        heading));
  if (range->low > range->high)
    throw InputError(fmt::format(R"(the heading "{}" runs backwards; put the lower number first)", heading));
  return *range;
}

}  // namespace

std::vector<Range> read_headings(const std::vector<std::string>& headings, const std::string& advice) {
  std::vector<Range> ranges(headings.size());
  std::ranges::transform(headings, ranges.begin(), read_heading);

  std::vector<std::size_t> rising(ranges.size());
  std::iota(rising.begin(), rising.end(), 0);
  std::ranges::stable_sort(rising, {}, [&](std::size_t row) { return ranges[row].low; });
  for (std::size_t next = 1; next < rising.size(); ++next) {
    const std::size_t lower = rising[next - 1];
    const std::size_t higher = rising[next];
    if (ranges[higher].low > ranges[lower].high) continue;
    const double shared = std::isfinite(ranges[higher].low)
                              ? ranges[higher].low
                              : std::min(ranges[lower].high, ranges[higher].high);
    throw InputError(fmt::format(R"(the headings "{}" and "{}" overlap: both hold {}{})", headings[lower],
                                 headings[higher], shared, advice));
  }
  return ranges;
}

std::optional<int> find_heading(const std::vector<Range>& headings, double value) {
  if (!std::isfinite(value)) return std::nullopt;
  for (int row = 0; row < std::ssize(headings); ++row) {
    const Range& range = headings[row];
    if (!exceeds(range.low, value) && !exceeds(value, range.high)) return row;
  }
  return std::nullopt;
}

}  // namespace wargauge
