#include "sim/parameter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace wargauge {

std::string to_text(const Value& value) {
  return std::visit([](const auto& plain) { return fmt::to_string(plain); }, value);
}

std::optional<double> to_number(const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  return std::nullopt;
}

ParameterRole unstated_role(std::string_view key) {
  return key.starts_with("measure.") ? ParameterRole::threshold : ParameterRole::rule;
}

Parameter& Parameter::worth_trying(double low, double high, double step) {
  useful = Span{low, high, step};
  return *this;
}

Parameter& Parameter::off_at(Value value) {
  off = std::move(value);
  return *this;
}

Parameter& Parameter::is_assumed() {
  assumed = true;
  return *this;
}

Parameter& Parameter::only_with(std::string other_key, Value value) {
  requirement = Requirement{std::move(other_key), std::move(value)};
  return *this;
}

Parameter& Parameter::is_main() {
  main = true;
  return *this;
}

Parameter& Parameter::has_role(ParameterRole given) {
  role = given;
  return *this;
}

Parameter& Parameter::up_to_mb(std::uintmax_t limit) {
  limit_mb = limit;
  return *this;
}

Parameter& Parameter::chosen(std::string any_deed) {
  is_chosen = true;
  deed = std::move(any_deed);
  return *this;
}

Parameter& Parameter::chosen(Value value, std::string its_deed) {
  is_chosen = true;
  deeds.emplace_back(std::move(value), std::move(its_deed));
  return *this;
}

std::string Parameter::allowed() const {
  if (is_number() && valid.low == valid.high) return fmt::to_string(valid.low);
  const char* or_none = may_be_none ? R"(, or "none")" : "";
  if (leeway == Leeway::formulas)
    return valid.low < 0 ? "a number or a formula"
                         : fmt::format("a number from {} to {}, or a formula", valid.low, valid.high);
  if (leeway == Leeway::fractions)
    return fmt::format("a number from {} to {}{}", valid.low, valid.high, or_none);
  switch (kind) {
    case ValueKind::flag:
      return "true or false";
    case ValueKind::whole:
      return fmt::format("a whole number from {} to {}{}", valid.low, valid.high, or_none);
    case ValueKind::real:
      return fmt::format("a number from {} to {}{}", valid.low, valid.high, or_none);
    case ValueKind::choice:
      return fmt::format("one of \"{}\"", fmt::join(choices, "\", \""));
    case ValueKind::path:
      return "the path of a file";
    case ValueKind::dice:
      return R"(dice such as "d6", "2d6+1" or "4d6kh3", or a whole number)";
    case ValueKind::code:
      return "Lua, as text";
    case ValueKind::text:
      break;
  }
  return "one line of text";
}

const Parameter* Schema::find(std::string_view key) const {
  if (const std::optional<MixKey> mixed = split_mix_key(key)) {
    static const Parameter weight{.key = "weight",
                                  .kind = ValueKind::real,
                                  .default_value = 1.0,
                                  .doc = "How often this strategy is drawn, in proportion to the others.",
                                  .valid = {0, 1e6},
                                  .useful = Span{0, 1, 0.05},
                                  .assumed = true};
    if (mixed->choice.empty()) return &weight;
    const Parameter* choice = find(player_key(1, mixed->choice));
    return choice != nullptr && choice->is_chosen ? choice : nullptr;
  }
  const std::optional<PlayerKey> player = split_player_key(key);
  const std::vector<Parameter>& list = player ? per_player : parameters;
  const auto found = std::ranges::find(list, player ? std::string_view(player->key) : key, &Parameter::key);
  return found == list.end() ? nullptr : &*found;
}

std::string Schema::usual_key(const std::string& key) const {
  return aliases.contains(key) ? aliases.at(key) : key;
}

bool Schema::may_declare(std::string_view key) const {
  return (takes_custom && key.starts_with(kCustom)) ||
         std::ranges::any_of(own_sections,
                             [key](const std::string& section) { return key.starts_with(section); });
}

const Parameter* Schema::with_role(ParameterRole role) const {
  const auto found = std::ranges::find(parameters, role, &Parameter::role);
  return found == parameters.end() ? nullptr : &*found;
}

std::vector<const Parameter*> Schema::items_of(std::string_view list) const {
  std::vector<const Parameter*> items;
  while (const Parameter* item = find(item_key(list, items.size() + 1))) items.push_back(item);
  return items;
}

Span span_about(double number, bool is_whole) {
  const double round_step =
      number == 0 ? 1 : tidied(std::pow(10.0, std::floor(std::log10(std::abs(number) / 2))));
  Span span = {0, 0, is_whole ? std::max(1.0, round_step) : round_step};
  (number < 0 ? span.low : span.high) =
      tidied(span.step * (number == 0 ? 4 : std::round(2 * number / span.step)));
  return span;
}

double tidied(double number) {
  if (number == 0 || !std::isfinite(number)) return number;
  const double digits = 9 - std::floor(std::log10(std::abs(number)));
  if (digits < 0 || digits > 22) return number;  // past which a power of ten is not exact
  return std::round(number * std::pow(10.0, digits)) / std::pow(10.0, digits);
}

Value plainest(double number) {
  constexpr double kLargestExact = 1e15;
  if (std::abs(number) <= kLargestExact && number == std::floor(number))
    return static_cast<std::int64_t>(number);
  return number;
}

std::string item_key(std::string_view list, std::size_t number) { return fmt::format("{}.{}", list, number); }

std::string without_item(const std::string& key) {
  const std::size_t dot = key.find_last_not_of("0123456789");
  return dot != std::string::npos && key[dot] == '.' ? key.substr(0, dot) : key;
}

std::string player_key(int seat, std::string_view key) { return fmt::format("player.{}.{}", seat, key); }

std::optional<PlayerKey> split_player_key(std::string_view key) {
  constexpr std::string_view kPrefix = "player.";
  if (!key.starts_with(kPrefix)) return std::nullopt;
  int seat = 0;
  std::from_chars(key.data() + kPrefix.size(), key.data() + key.size(), seat);
  const std::string prefix = player_key(seat, "");
  if (!key.starts_with(prefix)) return std::nullopt;
  return PlayerKey{seat, std::string(key.substr(prefix.size()))};
}

std::string mix_key(int strategy, std::string_view choice) {
  return choice.empty() ? fmt::format("mix.{}.weight", strategy)
                        : fmt::format("mix.{}.plays.{}", strategy, choice);
}

std::optional<MixKey> split_mix_key(std::string_view key) {
  constexpr std::string_view kPrefix = "mix.";
  if (!key.starts_with(kPrefix)) return std::nullopt;
  MixKey found;
  std::from_chars(key.data() + kPrefix.size(), key.data() + key.size(), found.strategy);
  if (found.strategy < 1 || found.strategy > kMostStrategies) return std::nullopt;
  found.choice = key.substr(std::min(key.size(), mix_key(found.strategy, "x").size() - 1));
  if (key == mix_key(found.strategy)) found.choice.clear();
  return key == mix_key(found.strategy, found.choice) ? std::optional(found) : std::nullopt;
}

}  // namespace wargauge
