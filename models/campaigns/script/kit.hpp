#pragma once

#include "models/campaigns/script/pairer.hpp"
#include "models/campaigns/script/referee.hpp"
#include "models/campaigns/script/script_map.hpp"
#include "models/campaigns/script/table_reader.hpp"

namespace wargauge::script {

// The functions of `c` that do what recipes do: pairings, standings, play-offs, tables, matches and maps.
class Kit {
 public:
  static constexpr const char* kWithoutColon = Referee::kWithoutColon;

  // The diary may be null.
  Kit(const World& world, Referee& referee, Diary* diary);

  // Gives `c`, which is on top of the stack, those functions that the script calls.
  void add_to_table(lua_State* lua);

  void begin(const CampaignLog& log);

  // For Lua's message that the script called a function which `c` was not given. It begins with a full stop,
  // or is empty.
  std::string advice_on(std::string_view message) const;

 private:
  static std::span<const luaL_Reg> functions();

  int seats(lua_State* lua);
  int each(lua_State* lua);
  int pair(lua_State* lua);
  int byes(lua_State* lua);
  int standings(lua_State* lua);
  int playoff(lua_State* lua);
  int best(lua_State* lua);
  int lookup(lua_State* lua);
  int match(lua_State* lua);
  int poisson(lua_State* lua);
  int binomial(lua_State* lua);
  int map(lua_State* lua);
  int present(lua_State* lua);
  int winner(lua_State* lua);
  int places(lua_State* lua);

  const World& world_;
  Referee& referee_;
  int players_;
  Pairer pairer_;
  TableReader tables_;
  std::optional<ScriptMap> map_;
  int map_table_ = LUA_NOREF;  // references in the registry
  int match_metatable_ = LUA_NOREF;
};

}  // namespace wargauge::script
