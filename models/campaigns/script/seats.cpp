#include "models/campaigns/script/seats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "io/input_error.hpp"
#include "models/campaigns/script/arguments.hpp"
#include "sim/rolls.hpp"

namespace wargauge::script {

SeatOrder all_seats(int players) {
  SeatOrder seats(players);
  std::iota(seats.begin(), seats.end(), 0);
  return seats;
}

SeatOrder seats_in(lua_State* lua, int list, std::string_view what, int players) {
  if (!lua_istable(lua, list)) refuse(lua, list, what, "a list of seats, such as c:standings gives");
  SeatOrder seats;
  for (; lua_rawgeti(lua, list, std::ssize(seats) + 1) != LUA_TNIL; lua_pop(lua, 1)) {
    const int seat = seat_in(lua, -1, "each item of the list", players);
    if (std::ranges::count(seats, seat) > 0)
      throw InputError(fmt::format("{} has seat {} twice", what, seat + 1));
    seats.push_back(seat);
  }
  lua_pop(lua, 1);
  return seats;
}

void push_numbers(lua_State* lua, std::span<const int> numbers) {
  lua_createtable(lua, static_cast<int>(numbers.size()), 0);
  for (int place = 0; place < std::ssize(numbers); ++place) {
    lua_pushinteger(lua, numbers[place] + 1);
    lua_rawseti(lua, -2, place + 1);
  }
}

void Ranking::read_list(lua_State* lua, int list, std::string_view what) {
  if (lists_ == kMostLists)
    throw InputError(fmt::format("players can be ranked by up to {} lists", kMostLists));
  std::array<ExactStanding, kMaxPlayers> read;
  read_amounts(lua, list, what, std::span(read).first(players_), &ExactStanding::holdings);
  for (int seat = 0; seat < players_; ++seat) amounts_[seat][lists_] = read[seat].holdings;
  ++lists_;
}

void Ranking::read_by(lua_State* lua, int by) {
  if (lua_isnil(lua, by)) return;
  const int top = lua_gettop(lua);
  if (!lua_istable(lua, by) || lua_rawgeti(lua, by, 1) != LUA_TTABLE) {
    read_list(lua, by, "by");
  } else {
    for (lua_Unsigned number = 1; number <= lua_rawlen(lua, by); ++number, lua_pop(lua, 1)) {
      lua_rawgeti(lua, by, static_cast<lua_Integer>(number));
      read_list(lua, lua_gettop(lua), "a list in by");
    }
  }
  lua_settop(lua, top);
}

void Ranking::read_out(lua_State* lua, int out) {
  if (lua_isnil(lua, out)) return;
  std::array<ExactStanding, kMaxPlayers> read;
  read_who_is_out(lua, out, std::span(read).first(players_));
  for (int seat = 0; seat < players_; ++seat) out_[seat] = read[seat].out;
}

SeatOrder Ranking::order(DiceStream& dice) const {
  SeatOrder lots = all_seats(players_);
  shuffle(lots, dice);
  SeatOrder seats = all_seats(players_);
  std::sort(seats.begin(), seats.end(), [&](int one, int other) {
    return std::tie(out_[one], amounts_[other], lots[one]) <
           std::tie(out_[other], amounts_[one], lots[other]);
  });
  return seats;
}

}  // namespace wargauge::script
