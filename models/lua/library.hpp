// Lua's standard library, less what reaches outside or cannot be stopped, and with its own versions of what
// would differ from run to run.
#pragma once

#include <lua.hpp>

namespace wargauge::lua {

void open_library(lua_State* lua);

// Its parts. Each replaces functions in the table on top of the stack.
void replace_traversal(lua_State* lua);  // of the globals
void replace_table_functions(lua_State* lua);

}  // namespace wargauge::lua
