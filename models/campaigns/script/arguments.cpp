#include "models/campaigns/script/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/input_error.hpp"
#include "io/text.hpp"

#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

// The seat that the key under the top of the stack stands for, from 1; or 0.
int seat_of_key(lua_State* lua, int players) {
  const lua_Integer seat = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : 0;
  return seat >= 1 && seat <= players ? static_cast<int>(seat) : 0;
}

// Lua's own order of keys differs from run to run, and a message must not.
std::string least_stray_key(lua_State* lua, int list, int players) {
  std::set<std::string> strays;
  for (lua_pushnil(lua); lua_next(lua, list) != 0; lua_pop(lua, 1)) {
    if (seat_of_key(lua, players) == 0) strays.insert(lua::describe(lua, -2));
  }
  return *strays.begin();
}

// So that three thirds of a point tie with a whole one.
double without_rounding_error(double amount) {
  constexpr double kFinest = 1e9;
  return std::abs(amount) < 1e6 ? std::round(amount * kFinest) / kFinest : amount;
}

// Visits each entry, with its value on top of the stack. Returns how many there were.
template <class Visit>
int for_each_seat(lua_State* lua, int list, std::string_view what, int players, const Visit& visit) {
  if (!lua_istable(lua, list)) refuse(lua, list, what, "a list, with an entry for each player");
  int count = 0;
  for (lua_pushnil(lua); lua_next(lua, list) != 0; lua_pop(lua, 1), ++count) {
    const int seat = seat_of_key(lua, players);
    if (seat == 0)
      throw InputError(fmt::format("{} has an entry for seat {}, but the seats are 1 to {}", what,
                                   least_stray_key(lua, list, players), players));
    visit(seat - 1);
  }
  return count;
}

}  // namespace

void refuse(lua_State* lua, int index, std::string_view what, std::string_view wanted) {
  throw InputError(fmt::format("{} must be {}, not {}", what, wanted, lua::describe(lua, index)));
}

int whole_in(lua_State* lua, int index, std::string_view what, int least, int most) {
  const std::optional<lua_Integer> number = lua::whole_at(lua, index);
  if (!number || *number < least || *number > most)
    refuse(lua, index, what, fmt::format("a whole number from {} to {}", least, most));
  return static_cast<int>(*number);
}

double number_in(lua_State* lua, int index, std::string_view what, Range valid) {
  const double number = lua_tonumber(lua, index);
  if (lua_type(lua, index) != LUA_TNUMBER || !(number >= valid.low && number <= valid.high))
    refuse(lua, index, what, fmt::format("a number from {} to {}", valid.low, valid.high));
  return number;
}

int seat_in(lua_State* lua, int index, std::string_view what, int players) {
  const lua_Integer seat = lua::whole_at(lua, index).value_or(0);
  if (seat < 1 || seat > players) refuse(lua, index, what, fmt::format("a seat from 1 to {}", players));
  return static_cast<int>(seat) - 1;
}

Result result_in(lua_State* lua, int index, std::string_view what, int attacker, int defender) {
  if (lua_isnoneornil(lua, index)) return Result::even;
  const lua_Integer winner = lua::whole_at(lua, index).value_or(0);
  if (winner != attacker + 1 && winner != defender + 1)
    refuse(lua, index, what, fmt::format("seat {} or {}, or nil for a draw", attacker + 1, defender + 1));
  return winner == attacker + 1 ? Result::won : Result::lost;
}

void push_fields(lua_State* lua, int table, std::string_view what, std::span<const std::string_view> names) {
  const int first = lua_gettop(lua) + 1;
  lua_settop(lua, first + static_cast<int>(names.size()) - 1);
  if (!lua_istable(lua, table))
    refuse(lua, table, what, fmt::format("a table, such as {{ {} = ... }}", names.front()));
  std::string stray;  // the least, so that the message is the same in every run
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? lua::text_at(lua, -2) : "";
    const auto name = std::ranges::find(names, key);
    if (name == names.end()) {
      stray = stray.empty() ? lua::describe(lua, -2) : std::min(stray, lua::describe(lua, -2));
      lua_pop(lua, 1);
    } else {
      lua_replace(lua, first + static_cast<int>(name - names.begin()));
    }
  }
  if (!stray.empty())
    throw InputError(fmt::format("{} has {}, but can have only {}", what, stray,
                                 listed(std::vector<std::string>(names.begin(), names.end()))));
}

void read_amounts(lua_State* lua, int list, std::string_view what, std::span<ExactStanding> standings,
                  double ExactStanding::*amount) {
  constexpr double kLargest = 1e15;
  const int players = static_cast<int>(standings.size());
  const int count = for_each_seat(lua, list, what, players, [&](int seat) {
    const double number = lua_tonumber(lua, -1);
    if (lua_type(lua, -1) != LUA_TNUMBER || !(std::abs(number) <= kLargest))
      refuse(lua, -1, fmt::format("{} of seat {}", what, seat + 1), "a number of up to 15 digits");
    standings[seat].*amount = without_rounding_error(number);
  });
  if (count < players)
    throw InputError(
        fmt::format("{} has {} of the {} entries that it needs, one for each player", what, count, players));
}

void read_who_is_out(lua_State* lua, int list, std::span<ExactStanding> standings) {
  for_each_seat(lua, list, "out", static_cast<int>(standings.size()), [&](int seat) {
    if (!lua_isboolean(lua, -1)) refuse(lua, -1, fmt::format("out for seat {}", seat + 1), "true or false");
    standings[seat].out = lua_toboolean(lua, -1) != 0;
  });
}

std::uint32_t purpose_in(lua_State* lua, int index) {
  constexpr std::size_t kLongest = 200;
  if (lua_type(lua, index) != LUA_TSTRING || lua_rawlen(lua, index) > kLongest)
    refuse(lua, index, "the last argument, which names the roll's purpose,", "a short name in quotes");
  return purpose_of(lua::text_at(lua, index));
}

}  // namespace wargauge::script
