// How a C++ object's functions become those of a Lua table, which a script calls with a colon.
#pragma once

#include "io/input_error.hpp"
#include "models/lua/sandbox.hpp"

namespace wargauge::script {

// The first two upvalues of each.
constexpr int kObject = lua_upvalueindex(1);
constexpr int kTable = lua_upvalueindex(2);

template <class Object>
int call_member(lua_State* lua, int (Object::*member)(lua_State*)) {
  if (lua_rawequal(lua, 1, kTable) == 0) throw InputError(Object::kWithoutColon);
  return (static_cast<Object*>(lua_touserdata(lua, kObject))->*member)(lua);
}

template <auto kMember>
int unguarded_method(lua_State* lua) {
  return call_member(lua, kMember);
}

template <auto kMember>
constexpr lua_CFunction kMethod = lua::guarded<unguarded_method<kMember>>;

// It is hidden, or a script could add a __gc to it, which Lua runs with no count of instructions.
inline void push_metatable(lua_State* lua, lua_CFunction on_missing) {
  lua_newtable(lua);
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_pushcfunction(lua, on_missing);
  lua_setfield(lua, -2, "__index");
}

}  // namespace wargauge::script
