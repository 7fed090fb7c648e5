// Lists of seats, to and from a script, and the order in which seats stand. C++ counts them from 0.
#pragma once

#include <lua.hpp>

#include "models/kit/pairings.hpp"
#include "sim/dice.hpp"

namespace wargauge::script {

// Boost's iterators do not say that they are contiguous.
inline std::span<const int> items_of(const SeatOrder& seats) { return {seats.data(), seats.size()}; }

SeatOrder all_seats(int players);

// A list in which no seat comes twice. Throws InputError, naming `what`.
SeatOrder seats_in(lua_State* lua, int list, std::string_view what, int players);

// As a list that counts from 1.
void push_numbers(lua_State* lua, std::span<const int> numbers);

// Ranks the players by lists of amounts, highest first. Those who are out come below the rest.
class Ranking {
 public:
  explicit Ranking(int players) : players_(players) {}

  // These throw InputError. Each list breaks the ties of those before it.
  void read_list(lua_State* lua, int list, std::string_view what);
  void read_by(lua_State* lua, int by);    // nil, a list, or a list of lists
  void read_out(lua_State* lua, int out);  // it may be nil

  bool has_lists() const { return lists_ > 0; }
  bool is_out(int seat) const { return out_[seat]; }
  bool are_level(int one, int other) const {
    return out_[one] == out_[other] && amounts_[one] == amounts_[other];
  }

  // Ties are settled by lot.
  SeatOrder order(DiceStream& dice) const;

 private:
  static constexpr int kMostLists = 6;

  int players_;
  int lists_ = 0;
  std::array<std::array<double, kMostLists>, kMaxPlayers> amounts_{};  // by seat
  std::array<bool, kMaxPlayers> out_{};
};

}  // namespace wargauge::script
