// Between Lua's values and ours. Only those that push can raise a Lua error.
#pragma once

#include <lua.hpp>

#include "io/input_error.hpp"
#include "sim/rules.hpp"

namespace wargauge::lua {

// The value there must be a string.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

// For a number that is whole, such as 3 or 3.0, but not for "3".
inline std::optional<lua_Integer> whole_at(lua_State* lua, int index) {
  int is_whole = 0;
  const lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
  return is_whole != 0 ? std::optional(number) : std::nullopt;
}

// None for nil, a table or a function.
std::optional<Value> value_at(lua_State* lua, int index);

void push(lua_State* lua, const Value& value);

// Returns its type. No metamethod is run.
int push_global(lua_State* lua, const char* name);

// For a message: 3.5, "three", nil, a table.
std::string describe(lua_State* lua, int index);

// The same, but with text as it stands, and for all the values from there up.
std::string words_from(lua_State* lua, int first);

// Where a line of the code in that setting is: "club.toml:12", or the option that set it.
InputPlace place_of(const Setting& code, int line);
inline std::string place_in(const Setting& code, int line) { return place_of(code, line).text(); }

}  // namespace wargauge::lua
