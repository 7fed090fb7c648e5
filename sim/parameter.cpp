#include "sim/parameter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace wargauge {

Parameter& Parameter::worth_trying(double low, double high, double step) {
  useful = Span{low, high, step};
  return *this;
}

Parameter& Parameter::off_at(Value value) {
  off = std::move(value);
  return *this;
}

Parameter& Parameter::only_with(std::string other_key, std::string choice) {
  requirement = Requirement{std::move(other_key), std::move(choice)};
  return *this;
}

Parameter& Parameter::is_main() {
  main = true;
  return *this;
}

std::string Parameter::allowed() const {
  switch (kind) {
    case ValueKind::flag:
      return "true or false";
    case ValueKind::whole:
      return fmt::format("a whole number from {} to {}", valid.low, valid.high);
    case ValueKind::real:
      return fmt::format("a number from {} to {}", valid.low, valid.high);
    case ValueKind::choice:
      return fmt::format("one of \"{}\"", fmt::join(choices, "\", \""));
    case ValueKind::path:
      return "the path of a file";
    case ValueKind::text:
      break;
  }
  return "one line of text";
}

const Parameter* Schema::find(std::string_view key) const {
  const std::optional<PlayerKey> player = split_player_key(key);
  const std::vector<Parameter>& list = player ? per_player : parameters;
  const auto found = std::ranges::find(list, player ? std::string_view(player->key) : key, &Parameter::key);
  return found == list.end() ? nullptr : &*found;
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

}  // namespace wargauge
