// Lua walks a table in an order that changes from run to run. These go by the keys: numbers, then text, then
// false and true, and then tables and functions in the order that they were made.

#include <algorithm>
#include <tuple>

#include "models/lua/sandbox.hpp"
#include "models/lua/values.hpp"

namespace wargauge::lua {
namespace {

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

void replace_traversal(lua_State* lua) {
  lua_register(lua, "next", guarded<next>);
  lua_register(lua, "pairs", guarded<pairs>);
}

}  // namespace wargauge::lua
