#pragma once

#include "models/lua/sandbox.hpp"
#include "sim/rules.hpp"

namespace wargauge::lua {

// A designer's formula: an expression, or statements that end in `return`. It is a plain function of its
// inputs and of the [custom] numbers, and all its uses together are within the limits of one campaign.
class Formula {
 public:
  // Throws InputError if it is not Lua.
  Formula(const Rules& rules, std::string key, std::vector<std::string> inputs);

  // Throws InputError, with the inputs, if it fails or gives anything but a whole number in that range.
  int operator()(std::initializer_list<Value> inputs, Range valid);

 private:
  static int unknown_name(lua_State* lua);
  static int custom_number(lua_State* lua);

  void set_up(lua_State* lua);
  int compile();

  std::string key_;
  Setting code_;
  std::vector<std::string> inputs_;
  std::map<std::string, Value> custom_;
  Sandbox sandbox_;
  int function_ = LUA_NOREF;
};

}  // namespace wargauge::lua
