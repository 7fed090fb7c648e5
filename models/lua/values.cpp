#include "models/lua/values.hpp"

#include <fmt/format.h>
#include <cmath>

#include "models/kit/named_file.hpp"

namespace wargauge::lua {

std::optional<Value> value_at(lua_State* lua, int index) {
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0;
  if (lua_isinteger(lua, index) != 0) return std::int64_t{lua_tointeger(lua, index)};
  if (lua_type(lua, index) == LUA_TNUMBER) return lua_tonumber(lua, index);
  if (lua_type(lua, index) == LUA_TSTRING) return std::string(text_at(lua, index));
  return std::nullopt;
}

void push(lua_State* lua, const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) lua_pushboolean(lua, *flag ? 1 : 0);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) lua_pushinteger(lua, *whole);
  if (const auto* real = std::get_if<double>(&value)) lua_pushnumber(lua, *real);
  if (const auto* text = std::get_if<std::string>(&value)) lua_pushlstring(lua, text->data(), text->size());
}

int push_global(lua_State* lua, const char* name) {
  lua_pushglobaltable(lua);
  lua_pushstring(lua, name);
  const int type = lua_rawget(lua, -2);
  lua_remove(lua, -2);
  return type;
}

std::string describe(lua_State* lua, int index) {
  if (lua_isnoneornil(lua, index)) return "nil";
  if (lua_type(lua, index) == LUA_TSTRING) return fmt::format(R"("{}")", text_at(lua, index).substr(0, 60));
  if (lua_type(lua, index) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index)))
    return "nan (as from 0 / 0)";
  const std::optional<Value> value = value_at(lua, index);
  return value ? to_text(*value) : fmt::format("a {}", luaL_typename(lua, index));
}

std::string words_from(lua_State* lua, int first) {
  constexpr std::size_t kLongest = 10'000;
  std::string words;
  for (int index = first; index <= lua_gettop(lua) && words.size() < kLongest; ++index) {
    if (index > first) words += ' ';
    words += lua_type(lua, index) == LUA_TSTRING ? std::string(text_at(lua, index).substr(0, kLongest))
                                                 : describe(lua, index);
  }
  return words;
}

InputPlace place_of(const Setting& code, int line) {
  if (code.line == 0) return code.origin;
  const std::string file = wargauge::place_of(code).source;
  const int in_file = code.line + line - 1;  // Lua gives no true line for one of its own functions
  return in_file > 0 ? InputPlace(file, in_file) : InputPlace(fmt::format("{}:{}", file, in_file));
}

}  // namespace wargauge::lua
