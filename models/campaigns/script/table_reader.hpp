#pragma once

#include <lua.hpp>
#include <map>
#include <string>
#include <vector>

#include "sim/parameter.hpp"

namespace wargauge::script {

// Looks things up in a rulebook's table, which a script writes as { ["2-6"] = 0, ["7+"] = 50 }.
class TableReader {
 public:
  // c:lookup. It pushes the entry. Throws InputError.
  void look_up(lua_State* lua);

 private:
  void push_row(lua_State* lua);
  void push_cell(lua_State* lua, int columns, int row);
  void add_heading(lua_State* lua, int index);
  int find(lua_State* lua, int value, const char* line);

  // These are members so that an error in Lua leaves nothing to destroy.
  std::vector<std::string> headings_;  // of the rows or columns in hand
  std::map<std::vector<std::string>, std::vector<Range>> known_;
};

}  // namespace wargauge::script
