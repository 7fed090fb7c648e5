// Measures, as users name them.
#include <fmt/format.h>

#include <algorithm>

#include "experiments/values.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

std::string_view before_seat(std::string_view name) { return trim(name.substr(0, name.find('@'))); }

// A seat's number comes before any player who has that for a name.
std::optional<int> place_of_measure(const std::vector<Measure>& measures, std::string_view name) {
  const std::size_t at = name.find('@');
  const std::string stem = folded(before_seat(name));
  const std::string seat = at == std::string_view::npos ? "" : '@' + name_key(name.substr(at + 1));
  auto found = std::ranges::find(measures, stem + seat, &Measure::key);
  if (found == measures.end()) {
    found = std::ranges::find_if(measures, [&](const Measure& measure) {
      return measure.key.starts_with(stem + '@') && '@' + name_key(measure.topic) == seat;
    });
  }
  return found == measures.end() ? std::nullopt : std::optional(static_cast<int>(found - measures.begin()));
}

std::string why_unknown(const std::vector<Measure>& measures, std::string_view name) {
  const std::string stem = folded(before_seat(name));
  const bool has_seat = name.find('@') != std::string_view::npos;
  std::vector<std::string> players;
  std::vector<std::string> keys;
  for (const Measure& measure : measures) {
    if (measure.key.starts_with(stem + '@')) players.push_back(measure.topic);
    if (measure.key.ends_with("@1")) keys.emplace_back(has_seat ? before_seat(measure.key) : measure.key);
    if (!has_seat && !is_of_a_seat(measure)) keys.push_back(measure.key);
  }
  if (!players.empty() && has_seat)
    return fmt::format("{} names no seat. After the @ goes a number from 1 to {}, or a name: {}", name,
                       players.size(), listed(players, "or"));
  if (!players.empty()) return fmt::format("{0} is measured seat by seat. Say whose, as in {0}@1", stem);
  if (keys.empty()) return fmt::format("unknown measure {}: these results have none for the seats", name);
  if (has_seat) return fmt::format("{} is not measured seat by seat. Those that are: {}", stem, listed(keys));
  return fmt::format("unknown measure {}. The nearest is {}", name, nearest(stem, keys));
}

// A player's name may have a hyphen too, so the one that parts two measures is the first with a measure
// before it.
std::size_t find_minus(const std::vector<Measure>& measures, std::string_view text) {
  for (std::size_t at = text.find('-'); at != std::string_view::npos; at = text.find('-', at + 1)) {
    if (place_of_measure(measures, text.substr(0, at))) return at;
  }
  return text.find('-');
}

}  // namespace

int find_measure(const std::vector<Measure>& measures, std::string_view name) {
  if (const std::optional<int> place = place_of_measure(measures, name)) return *place;
  throw InputError(why_unknown(measures, name));
}

Quantity find_quantity(const std::vector<Quantity>& quantities, std::string_view text) {
  const std::vector<Measure> measures = measures_of(quantities);
  const std::size_t minus =
      place_of_measure(measures, text) ? std::string_view::npos : find_minus(measures, text);
  const std::string_view left = trim(text.substr(0, minus));
  const std::string_view right = minus == std::string_view::npos ? left : trim(text.substr(minus + 1));
  if (left.empty() || right.empty() ||
      (text.find('@') == std::string_view::npos && right.find('-') != std::string_view::npos))
    throw InputError(
        "name a measure, or one less another, as in win_rate@1-win_rate@2. Their names have _ between words");
  const Quantity& first = quantities[find_measure(measures, left)];
  if (minus == std::string_view::npos) return first;

  const Quantity& second = quantities[find_measure(measures, right)];
  const Measure& one = first.measure;
  const Measure& other = second.measure;
  if (one.key == other.key) throw InputError(one.key + " less itself is always 0");
  if (first.less || second.less)
    throw InputError((first.less ? one : other).key + " is one measure less another already");
  if ((one.kind == MeasureKind::rate) != (other.kind == MeasureKind::rate))
    throw InputError(
        fmt::format("only one of {} and {} is a rate, so they cannot be subtracted", one.key, other.key));
  return {{one.key + '-' + other.key, one.topic, one.kind,
           fmt::format("{}; less: {}", first_sentence(one.sentence), other.sentence)},
          first.index,
          second.index};
}

}  // namespace wargauge
