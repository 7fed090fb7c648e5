#pragma once

#include <lua.hpp>
#include <vector>

#include "models/campaigns/script/diary.hpp"
#include "models/kit/lands.hpp"

namespace wargauge::script {

// What c:map gives: one campaign's lands. A script counts territories from 1.
class ScriptMap {
 public:
  static constexpr const char* kWithoutColon = "call the functions of a map with a colon, as in map:owner(1)";

  // The world must have a map. The diary may be null.
  ScriptMap(const World& world, Diary* diary);

  // Leaves it on the stack.
  void make_table(lua_State* lua);

  void set_up(DiceStream dice);
  const Lands& lands() const { return lands_; }

 private:
  int name(lua_State* lua);
  int borders(lua_State* lua);
  int distance(lua_State* lua);
  int has(lua_State* lua);
  int owner(lua_State* lua);
  int land(lua_State* lua);
  int frontier(lua_State* lua);
  int give(lua_State* lua);
  int abandon(lua_State* lua);

  int territory_in(lua_State* lua, int index) const;
  int feature_in(lua_State* lua, int index) const;

  const Atlas& atlas_;
  Diary* diary_;
  int players_;
  Lands lands_;
  std::vector<int> frontier_;
};

}  // namespace wargauge::script
