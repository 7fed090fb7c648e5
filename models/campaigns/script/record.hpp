// The tables in which a script declares things, copied out of Lua.
#pragma once

#include <lua.hpp>
#include <map>

#include "sim/parameter.hpp"

namespace wargauge::script {

// Its functions throw InputError, in words that follow the name of the thing declared.
struct Record {
  std::map<std::string, Value> fields;
  std::vector<std::string> choices;
  bool is_plain = true;  // it has nothing else

  void allow_only(const std::vector<std::string>& names) const;

  const Value& value(const std::string& name) const;
  std::optional<double> number(const std::string& name) const;
  std::string text(const std::string& name, const std::string& usual) const;
};

// Returns its type. No metamethod is run.
int push_global(lua_State* lua, const char* name);

Record read_record(lua_State* lua, int table);

// The list in that global, if there is one. Throws InputError if it is anything else.
std::vector<Record> read_records(lua_State* lua, const char* name);

}  // namespace wargauge::script
