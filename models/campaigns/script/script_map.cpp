#include "models/campaigns/script/script_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "models/campaigns/script/arguments.hpp"
#include "models/campaigns/script/methods.hpp"
#include "models/campaigns/script/seats.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

int no_such_part_of_map(lua_State* lua) {
  throw InputError(fmt::format(
      "a map has no {}, only size, name, borders, distance, has, owner, land, frontier, give and abandon",
      lua::describe(lua, 2)));
}

}  // namespace

ScriptMap::ScriptMap(const World& world, Diary* diary)
    : atlas_(*world.atlas), diary_(diary), players_(world.config.players), lands_(atlas_) {
  frontier_.reserve(atlas_.map().size());
}

void ScriptMap::make_table(lua_State* lua) {
  constexpr std::array<luaL_Reg, 10> kFunctions = {{{"name", kMethod<&ScriptMap::name>},
                                                    {"borders", kMethod<&ScriptMap::borders>},
                                                    {"distance", kMethod<&ScriptMap::distance>},
                                                    {"has", kMethod<&ScriptMap::has>},
                                                    {"owner", kMethod<&ScriptMap::owner>},
                                                    {"land", kMethod<&ScriptMap::land>},
                                                    {"frontier", kMethod<&ScriptMap::frontier>},
                                                    {"give", kMethod<&ScriptMap::give>},
                                                    {"abandon", kMethod<&ScriptMap::abandon>},
                                                    {nullptr, nullptr}}};
  lua_newtable(lua);
  lua_pushlightuserdata(lua, this);
  lua_pushvalue(lua, -2);
  luaL_setfuncs(lua, kFunctions.data(), 2);
  lua_pushinteger(lua, atlas_.map().size());
  lua_setfield(lua, -2, "size");
  push_metatable(lua, lua::guarded<no_such_part_of_map>);
  lua_setmetatable(lua, -2);
}

void ScriptMap::set_up(DiceStream dice) {
  lands_.set_up(dice);
  if (diary_ != nullptr) diary_->see_map(lands_);
}

int ScriptMap::territory_in(lua_State* lua, int index) const {
  return whole_in(lua, index, "a territory", 1, atlas_.map().size()) - 1;
}

int ScriptMap::feature_in(lua_State* lua, int index) const {
  const std::vector<std::string>& features = atlas_.features();
  const auto found =
      std::ranges::find(features, lua_type(lua, index) == LUA_TSTRING ? lua::text_at(lua, index) : "");
  if (found != features.end()) return static_cast<int>(found - features.begin());
  if (!features.empty())
    refuse(lua, index, "a feature", fmt::format(R"(one of "{}")", fmt::join(features, R"(", ")")));
  throw InputError(
      fmt::format(R"(the map has no feature {}. Scatter it in the rule file, as in map.features.mine = 4)",
                  lua::describe(lua, index)));
}

int ScriptMap::name(lua_State* lua) {
  lua_pushstring(lua, atlas_.map()[territory_in(lua, 2)].name.c_str());
  return 1;
}

int ScriptMap::borders(lua_State* lua) {
  const std::span<const int> borders = atlas_.map().borders(territory_in(lua, 2));
  lua::Sandbox::of(lua).charge(static_cast<double>(borders.size()));
  push_numbers(lua, borders);
  return 1;
}

int ScriptMap::distance(lua_State* lua) {
  const int from = territory_in(lua, 2);
  lua_pushinteger(lua, atlas_.map().distance(from, territory_in(lua, 3)));
  return 1;
}

int ScriptMap::has(lua_State* lua) {
  const int territory = territory_in(lua, 2);
  lua_pushboolean(lua, lands_.has(territory, feature_in(lua, 3)) ? 1 : 0);
  return 1;
}

int ScriptMap::owner(lua_State* lua) {
  const int seat = lands_.owner(territory_in(lua, 2));
  if (seat == map::kUnowned) {
    lua_pushnil(lua);
  } else {
    lua_pushinteger(lua, seat + 1);
  }
  return 1;
}

int ScriptMap::land(lua_State* lua) {
  const int seat = seat_in(lua, 2, "the holder", players_);
  lua_pushinteger(lua, lua_isnoneornil(lua, 3) ? lands_.held(seat) : lands_.held(seat, feature_in(lua, 3)));
  return 1;
}

int ScriptMap::frontier(lua_State* lua) {
  lua::Sandbox::of(lua).charge(atlas_.map().size());
  lands_.list_frontier(seat_in(lua, 2, "the holder", players_), frontier_);
  push_numbers(lua, frontier_);
  return 1;
}

int ScriptMap::give(lua_State* lua) {
  const int territory = territory_in(lua, 2);
  const int seat = lua_isnil(lua, 3) ? map::kUnowned : seat_in(lua, 3, "the new owner", players_);
  if (diary_ != nullptr && seat != lands_.owner(territory)) diary_->see_transfer(territory, seat);
  lands_.give(territory, seat);
  return 0;
}

int ScriptMap::abandon(lua_State* lua) {
  lua::Sandbox::of(lua).charge(atlas_.map().size());
  lands_.abandon(seat_in(lua, 2, "the holder", players_));
  return 0;
}

}  // namespace wargauge::script
