// Players' names, and how a map or a roster refers to them.
#pragma once

#include <optional>

#include "sim/fields.hpp"

namespace wargauge {

// "Faction 2": the name that a seat always answers to. Seats count from 0.
std::string seat_name(int seat);

// The seat with that name, in any letter case; failing that, the one whose `seat_name` it is.
std::optional<int> find_faction(const std::vector<std::string>& names, std::string_view word);

// The features by which a map gives territories to these factions.
std::vector<std::string> faction_features(const std::vector<std::string>& names);

template <class Seats>
std::vector<std::string> names_of(const Seats& seats) {
  std::vector<std::string> names;
  names.reserve(seats.size());
  for (const auto& seat : seats) names.push_back(seat.name);
  return names;
}

// "Player 2", for systems whose seats are people.
std::string player_name(int seat);

// Each [[player]] table, with the usual name for any that has none.
template <class Seat>
std::vector<Seat> read_seats(const Fields<Seat>& fields, const Rules& rules,
                             std::string (*usual_name)(int seat)) {
  std::vector<Seat> seats;
  for (int number = 0; number < rules.players(); ++number) {
    Seat& seat = seats.emplace_back(fields.read(rules, player_key(number + 1, "")));
    if (seat.name.empty()) seat.name = usual_name(number);
  }
  return seats;
}

// A seat's skill, which is on the same scale in every system.
template <class Seat>
void declare_skill(
    Fields<Seat>& fields,
    std::string doc = "Added to the log-odds of winning an even battle; 0.4 makes 50% about 60%.") {
  fields.real(&Seat::skill, "skill", 0, {-5, 5}, std::move(doc))
      .worth_trying(-1, 1, 0.5)
      .off_at(0.0)
      .is_assumed();
}

}  // namespace wargauge
