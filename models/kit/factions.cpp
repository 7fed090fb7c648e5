#include "models/kit/factions.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace wargauge {

std::string seat_name(int seat) { return fmt::format("Faction {}", seat + 1); }

std::string player_name(int seat) { return fmt::format("Player {}", seat + 1); }

std::optional<int> find_faction(const std::vector<std::string>& names, std::string_view word) {
  const std::string wanted = name_key(word);
  for (int seat = 0; seat < std::ssize(names); ++seat) {
    if (name_key(names[seat]) == wanted) return seat;
  }
  for (int seat = 0; seat < std::ssize(names); ++seat) {
    if (name_key(seat_name(seat)) == wanted) return seat;
  }
  return std::nullopt;
}

std::vector<std::string> faction_features(const std::vector<std::string>& names) {
  std::vector<std::string> features(names.size());
  std::ranges::transform(names, features.begin(), name_key);
  for (int seat = 0; seat < std::ssize(names); ++seat) {
    if (std::ranges::count(features, name_key(seat_name(seat))) == 0)
      features.push_back(name_key(seat_name(seat)));
  }
  return features;
}

}  // namespace wargauge
