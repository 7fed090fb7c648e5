// What a script has passed to one of `c`'s functions. Each throws InputError, naming `what`, if it will not
// do.
#pragma once

#include <lua.hpp>
#include <span>

#include "sim/serial_worker.hpp"

namespace wargauge::script {

// `what` is "c:pick's number".
[[noreturn]] void refuse(lua_State* lua, int index, std::string_view what, std::string_view wanted);

int whole_in(lua_State* lua, int index, std::string_view what, int least, int most);
double number_in(lua_State* lua, int index, std::string_view what, Range valid);

// From 0, for one that the script counts from 1.
int seat_in(lua_State* lua, int index, std::string_view what, int players);

// The attacker's, from the winner's seat or nil.
Result result_in(lua_State* lua, int index, std::string_view what, int attacker, int defender);

// Pushes the table's value for each name, or nil. It may have no other keys.
void push_fields(lua_State* lua, int table, std::string_view what, std::span<const std::string_view> names);

// A list with an amount for every seat.
void read_amounts(lua_State* lua, int list, std::string_view what, std::span<ExactStanding> standings,
                  double ExactStanding::*amount);

// A list in which any seat may be true.
void read_who_is_out(lua_State* lua, int list, std::span<ExactStanding> standings);

// The number of the dice for a purpose that the script names.
std::uint32_t purpose_in(lua_State* lua, int index);

}  // namespace wargauge::script
