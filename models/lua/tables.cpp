// Lua's own table functions can loop for ever without running an instruction, and its sort breaks ties by the
// clock. These count their work, and the sort leaves ties as they were.

#include <algorithm>
#include <array>
#include <numeric>

#include "models/lua/sandbox.hpp"

namespace wargauge::lua {
namespace {

// No table has such positions, and sums of them cannot overflow.
lua_Integer checked(lua_State* lua, lua_Integer position) {
  constexpr lua_Integer kFarthest = lua_Integer{1} << 53U;
  if (position < -kFarthest || position > kFarthest) luaL_error(lua, "position out of bounds");
  return position;
}

lua_Integer length_of_first(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return checked(lua, luaL_len(lua, 1));
}

lua_Integer position_or(lua_State* lua, int argument, lua_Integer usual) {
  return checked(lua, luaL_optinteger(lua, argument, usual));
}

void fetch(lua_State* lua, lua_Integer position) {
  Sandbox::of(lua).charge(1);
  lua_geti(lua, 1, position);
}

// From the first argument to the table at `target`, which may be the same.
void copy(lua_State* lua, lua_Integer first, lua_Integer last, int target, lua_Integer to) {
  for (lua_Integer done = 0; done <= last - first; ++done) {
    const lua_Integer offset = to > first ? last - first - done : done;
    fetch(lua, first + offset);
    lua_seti(lua, target, to + offset);
  }
}

int insert(lua_State* lua) {
  const lua_Integer size = length_of_first(lua);
  if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3)
    return luaL_error(lua, "wrong number of arguments to 'insert'");
  const lua_Integer position = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : size + 1;
  luaL_argcheck(lua, position >= 1 && position <= size + 1, 2, "position out of bounds");
  copy(lua, position, size, 1, position + 1);
  lua_seti(lua, 1, position);
  return 0;
}

int remove(lua_State* lua) {
  const lua_Integer size = length_of_first(lua);
  const lua_Integer position = position_or(lua, 2, size);
  luaL_argcheck(lua, position == size || (position >= 1 && position <= size + 1), 2,
                "position out of bounds");
  fetch(lua, position);
  copy(lua, position + 1, size, 1, position);
  lua_pushnil(lua);
  lua_seti(lua, 1, std::max(position, size));
  return 1;
}

int move(lua_State* lua) {
  const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
  for (const int table : {1, target}) luaL_checktype(lua, table, LUA_TTABLE);
  const auto position = [lua](int argument) { return checked(lua, luaL_checkinteger(lua, argument)); };
  copy(lua, position(2), position(3), target, position(4));
  lua_pushvalue(lua, target);
  return 1;
}

int unpack(lua_State* lua) {
  const lua_Integer last = position_or(lua, 3, length_of_first(lua));
  int count = 0;
  for (lua_Integer position = position_or(lua, 2, 1); position <= last; ++position, ++count) {
    luaL_checkstack(lua, 2, "too many results to unpack");
    fetch(lua, position);
  }
  return count;
}

int concat(lua_State* lua) {
  const lua_Integer last = position_or(lua, 4, length_of_first(lua));
  const lua_Integer first = position_or(lua, 3, 1);
  std::size_t joint_size = 0;
  const char* joint = luaL_optlstring(lua, 2, "", &joint_size);
  luaL_Buffer text;
  luaL_buffinit(lua, &text);
  for (lua_Integer position = first; position <= last; ++position) {
    if (position > first) luaL_addlstring(&text, joint, joint_size);
    fetch(lua, position);
    if (lua_isstring(lua, -1) == 0)
      return luaL_error(lua, "invalid value (%s) at index %I in table for 'concat'", luaL_typename(lua, -1),
                        static_cast<LUAI_UACINT>(position));
    luaL_addvalue(&text);
  }
  luaL_pushresult(&text);
  return 1;
}

// Of two positions in the copy, which is the third value on the stack.
bool comes_before(lua_State* lua, int one, int other) {
  Sandbox::of(lua).charge(1);
  const bool has_order = !lua_isnil(lua, 2);
  if (has_order) lua_pushvalue(lua, 2);
  lua_rawgeti(lua, 3, one);
  lua_rawgeti(lua, 3, other);
  if (has_order) lua_call(lua, 2, 1);
  const int result = has_order ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
  lua_settop(lua, 4);
  return result != 0;
}

// A merge sort, whose working memory is Lua's, so that an error in a comparison leaves nothing to free.
int sort(lua_State* lua) {
  constexpr lua_Integer kLongest = 1 << 28;
  const auto size = static_cast<int>(std::clamp<lua_Integer>(length_of_first(lua), 0, kLongest));
  if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  lua_createtable(lua, size, 0);
  copy(lua, 1, size, 3, 1);
  int* order = static_cast<int*>(lua_newuserdatauv(lua, 2 * sizeof(int) * size, 0));
  int* merged = order + size;
  std::iota(order, order + size, 1);
  for (int run = 1; run < size; run *= 2, std::swap(order, merged)) {
    for (int first = 0; first < size; first += 2 * run) {
      int* middle = order + std::min(first + run, size);
      std::merge(order + first, middle, middle, order + std::min(first + 2 * run, size), merged + first,
                 [lua](int one, int other) { return comes_before(lua, one, other); });
    }
  }
  for (int position = 0; position < size; ++position) {
    Sandbox::of(lua).charge(1);
    lua_rawgeti(lua, 3, order[position]);
    lua_seti(lua, 1, position + 1);
  }
  return 0;
}

}  // namespace

void replace_table_functions(lua_State* lua) {
  constexpr std::array<luaL_Reg, 7> kFunctions = {{{"concat", guarded<concat>},
                                                   {"insert", guarded<insert>},
                                                   {"move", guarded<move>},
                                                   {"remove", guarded<remove>},
                                                   {"sort", guarded<sort>},
                                                   {"unpack", guarded<unpack>},
                                                   {nullptr, nullptr}}};
  luaL_setfuncs(lua, kFunctions.data(), 0);
}

}  // namespace wargauge::lua
