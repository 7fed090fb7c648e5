#include "models/lua/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/random/uniform_int_distribution.hpp>
#include <tuple>

#include "models/lua/values.hpp"
#include "sim/rolls.hpp"

namespace wargauge::lua {
namespace {

int call_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

// In the table on top of the stack. The wrapper can `call_original`.
void wrap(lua_State* lua, const char* name, lua_CFunction wrapper) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, wrapper, 1);
  lua_setfield(lua, -2, name);
}

void remove(lua_State* lua, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
  }
}

int pcall(lua_State* lua) {
  luaL_checkany(lua, 1);
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  luaL_checkstack(lua, 2, nullptr);
  Sandbox::of(lua).after_pcall(status);
  lua_pushboolean(lua, status == LUA_OK ? 1 : 0);
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

// Lua's own would run the handler where the limits cannot stop it.
int xpcall(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushcfunction(lua, pcall);
  lua_pushvalue(lua, 1);
  lua_remove(lua, 1);
  lua_rotate(lua, 2, 2);  // the handler, pcall, the function, its arguments
  lua_call(lua, lua_gettop(lua) - 2, LUA_MULTRET);
  if (lua_toboolean(lua, 2) == 0) {
    luaL_checkstack(lua, 1, nullptr);
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
  }
  return lua_gettop(lua) - 1;
}

// A finaliser runs where the limits cannot stop it, and a weak table shows when memory is collected.
int setmetatable(lua_State* lua) {
  for (const char* field : {"__gc", "__mode"}) {
    if (!lua_istable(lua, 2)) break;
    lua_pushstring(lua, field);
    if (lua_rawget(lua, 2) != LUA_TNIL)
      throw std::runtime_error(
          fmt::format("a metatable cannot have {}, since that depends on when memory is collected", field));
    lua_pop(lua, 1);
  }
  return call_original(lua);
}

// A table or function that would be shown by its address is shown by its serial number.
void hide_addresses(lua_State* lua) {
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    if (!lua_istable(lua, index) && !lua_isfunction(lua, index)) continue;
    if (luaL_callmeta(lua, index, "__tostring") == 0)
      lua_pushfstring(lua, "%s: %I", luaL_typename(lua, index),
                      static_cast<LUAI_UACINT>(Sandbox::of(lua).serial_of(lua_topointer(lua, index))));
    if (lua_isstring(lua, -1) == 0) luaL_error(lua, "'__tostring' must return a string");
    lua_replace(lua, index);
  }
}

int tostring(lua_State* lua) {
  hide_addresses(lua);
  return call_original(lua);
}

int format(lua_State* lua) {
  luaL_checkstring(lua, 1);
  const std::string_view form = text_at(lua, 1);
  for (std::size_t at = form.find('%'); at != std::string_view::npos; at = form.find('%', at + 1)) {
    at = form.find_first_not_of("-+ #.0123456789", at + 1);
    if (at == std::string_view::npos) break;
    if (form[at] == 'p') throw std::runtime_error("%p is left out, since an address differs from run to run");
  }
  return tostring(lua);
}

// Repeating nothing takes time, but no memory.
int rep(lua_State* lua) {
  if (*luaL_checkstring(lua, 1) == '\0')
    Sandbox::of(lua).charge(std::max(0.0, static_cast<double>(luaL_checkinteger(lua, 2))));
  return call_original(lua);
}

int print(lua_State* lua) {
  if (const auto& listener = Sandbox::of(lua).listener) listener(words_from(lua, 1));
  return 0;
}

int random(lua_State* lua) {
  DiceStream& dice = Sandbox::of(lua).dice();
  const int count = lua_gettop(lua);
  if (count > 2) return luaL_error(lua, "wrong number of arguments");
  if (count == 0) {
    lua_pushnumber(lua, roll_fraction(dice));
    return 1;
  }
  const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer high = luaL_checkinteger(lua, count);
  luaL_argcheck(lua, low <= high, count, "interval is empty");
  const lua_Unsigned most = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low);
  constexpr lua_Unsigned kNarrow = 1U << 16U;  // one draw is fine enough
  const lua_Unsigned step = most < kNarrow
                                ? pick(dice, static_cast<int>(most) + 1)
                                : boost::random::uniform_int_distribution<lua_Unsigned>(0, most)(dice);
  lua_pushinteger(lua, static_cast<lua_Integer>(static_cast<lua_Unsigned>(low) + step));
  return 1;
}

// Lua walks a table in an order that changes from run to run. These go by the keys: numbers, then text, then
// false and true, and then tables and functions in the order that they were made.
struct Key {
  int group;
  double number;
  lua_Integer whole;  // for numbers that are too close to tell apart as reals
  std::string_view text;
  lua_Integer position;  // in the walk that found it

  bool operator<(const Key& other) const {
    return std::tie(group, number, whole, text) <
           std::tie(other.group, other.number, other.whole, other.text);
  }
};

Key key_at(lua_State* lua, int index, lua_Integer position = 0) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
      return {0, lua_tonumber(lua, index), whole_at(lua, index).value_or(0), {}, position};
    case LUA_TSTRING:
      return {1, 0, 0, text_at(lua, index), position};
    case LUA_TBOOLEAN:
      return {2, 0, lua_toboolean(lua, index), {}, position};
    default:
      const void* object = lua_topointer(lua, index);
      return {3,
              static_cast<double>(Sandbox::of(lua).serial_of(object)),
              reinterpret_cast<std::intptr_t>(object),
              {},
              position};
  }
}

// Each call looks at every key, so `pairs` is the faster way to loop.
int next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  lua_pushnil(lua);  // the least key so far that comes after the one given
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    Sandbox::of(lua).charge(1);
    const Key key = key_at(lua, 4);
    if ((lua_isnil(lua, 2) || key_at(lua, 2) < key) && (lua_isnil(lua, 3) || key < key_at(lua, 3)))
      lua_copy(lua, 4, 3);
  }
  if (lua_isnil(lua, 3)) return 1;
  lua_pushvalue(lua, 3);
  lua_rawget(lua, 1);
  return 2;
}

// Its upvalues are the table, its keys as found, their order, and how many have been given.
int step(lua_State* lua) {
  const auto* order = static_cast<const Key*>(lua_touserdata(lua, lua_upvalueindex(3)));
  const auto count = static_cast<lua_Integer>(lua_rawlen(lua, lua_upvalueindex(3)) / sizeof(Key));
  for (lua_Integer given = lua_tointeger(lua, lua_upvalueindex(4)); given < count; lua_pop(lua, 2)) {
    lua_rawgeti(lua, lua_upvalueindex(2), order[given++].position);
    lua_pushinteger(lua, given);
    lua_replace(lua, lua_upvalueindex(4));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;  // or it has been removed since
  }
  return 0;
}

int pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_insert(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  int count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) ++count;
  Sandbox::of(lua).charge(count);
  lua_createtable(lua, count, 0);
  auto* order = static_cast<Key*>(lua_newuserdatauv(lua, count * sizeof(Key), 0));
  int found = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++found) {
    lua_copy(lua, -2, -1);
    order[found] = key_at(lua, -1, found + 1);
    lua_rawseti(lua, 2, found + 1);
  }
  if (found != count) throw std::runtime_error("a weak table cannot be walked");
  if (!std::is_sorted(order, order + count)) std::sort(order, order + count);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, step, 4);
  lua_getupvalue(lua, 1, 1);
  lua_pushnil(lua);
  return 3;
}

}  // namespace

void open_library(lua_State* lua) {
  luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
  remove(lua, {"collectgarbage", "dofile", "load", "loadfile", "warn"});
  wrap(lua, "setmetatable", guarded<setmetatable>);
  wrap(lua, "tostring", tostring);
  lua_register(lua, "pcall", pcall);
  lua_register(lua, "xpcall", xpcall);
  lua_register(lua, "print", guarded<print>);
  replace_traversal(lua);

  luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
  replace_table_functions(lua);

  luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
  remove(lua, {"dump", "find", "gmatch", "gsub", "match", "pack", "packsize", "unpack"});
  wrap(lua, "format", guarded<format>);
  wrap(lua, "rep", guarded<rep>);

  luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
  lua_pushcfunction(lua, guarded<random>);
  lua_setfield(lua, -2, "random");
  lua_pushcfunction(lua, [](lua_State* /*lua*/) { return 0; });
  lua_setfield(lua, -2, "randomseed");  // the seed is the run's
}

void replace_traversal(lua_State* lua) {
  lua_register(lua, "next", guarded<next>);
  lua_register(lua, "pairs", guarded<pairs>);
}

}  // namespace wargauge::lua
