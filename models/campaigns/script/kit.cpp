#include "models/campaigns/script/kit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "models/campaigns/script/methods.hpp"
#include "models/campaigns/script/preference.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

constexpr int kMostTrials = 1'000'000;

double cost_of_inverting(double size) { return 10 * (1 + std::sqrt(size)); }

// Its upvalues are the attackers and defenders in turn, and how many of them it has given.
int next_pair(lua_State* lua) {
  const lua_Integer given = lua_tointeger(lua, lua_upvalueindex(2));
  lua_pushinteger(lua, given + 2);
  lua_replace(lua, lua_upvalueindex(2));
  lua_rawgeti(lua, lua_upvalueindex(1), given + 1);
  lua_rawgeti(lua, lua_upvalueindex(1), given + 2);
  return 2;
}

int no_such_part_of_match(lua_State* lua) {
  const std::string_view key = lua_type(lua, 2) == LUA_TSTRING ? lua::text_at(lua, 2) : "";
  if (key == "winner" || key == "loser") return 0;  // a draw
  throw InputError(fmt::format("a match has no {}, only winner and loser", lua::describe(lua, 2)));
}

bool has_field(lua_State* lua, int table, const char* name) {
  if (!lua_istable(lua, table)) return false;
  lua_pushstring(lua, name);
  const bool has = lua_rawget(lua, table) != LUA_TNIL;
  lua_pop(lua, 1);
  return has;
}

Ranking ranking_in_arguments(lua_State* lua, int players) {
  constexpr std::array<std::string_view, 2> kOptions = {"by", "out"};
  Ranking ranking(players);
  if (lua_gettop(lua) == 2 && (has_field(lua, 2, "by") || has_field(lua, 2, "out"))) {
    push_fields(lua, 2, "c:standings' argument", kOptions);
    ranking.read_by(lua, 3);
    ranking.read_out(lua, 4);
  } else {
    for (int list = 2; list <= lua_gettop(lua); ++list)
      ranking.read_list(lua, list, "what c:standings ranks by");
  }
  return ranking;
}

}  // namespace

Kit::Kit(const World& world, Referee& referee, Diary* diary)
    : world_(world),
      referee_(referee),
      players_(world.config.players),
      pairer_(players_, world.rounds_played) {
  if (world.atlas) referee.watch(map_.emplace(world, diary).lands());
}

std::span<const luaL_Reg> Kit::functions() {
  static constexpr std::array<luaL_Reg, 15> kFunctions = {{{"seats", kMethod<&Kit::seats>},
                                                           {"each", kMethod<&Kit::each>},
                                                           {"pair", kMethod<&Kit::pair>},
                                                           {"byes", kMethod<&Kit::byes>},
                                                           {"standings", kMethod<&Kit::standings>},
                                                           {"playoff", kMethod<&Kit::playoff>},
                                                           {"best", kMethod<&Kit::best>},
                                                           {"lookup", kMethod<&Kit::lookup>},
                                                           {"match", kMethod<&Kit::match>},
                                                           {"poisson", kMethod<&Kit::poisson>},
                                                           {"binomial", kMethod<&Kit::binomial>},
                                                           {"map", kMethod<&Kit::map>},
                                                           {"present", kMethod<&Kit::present>},
                                                           {"winner", kMethod<&Kit::winner>},
                                                           {"places", kMethod<&Kit::places>}}};
  return kFunctions;
}

void Kit::add_to_table(lua_State* lua) {
  for (const auto& [name, function] : functions()) {
    if (world_.script.use_of(name) != NameUse::kit) continue;
    lua_pushlightuserdata(lua, this);
    lua_pushvalue(lua, -2);
    lua_pushcclosure(lua, function, 2);
    lua_setfield(lua, -2, name);
  }
  if (world_.script.use_of("match") == NameUse::kit) {
    push_metatable(lua, lua::guarded<no_such_part_of_match>);
    match_metatable_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  if (map_) {
    map_->make_table(lua);
    map_table_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
}

void Kit::begin(const CampaignLog& log) {
  pairer_ = Pairer(players_, world_.rounds_played);
  if (!map_) return;
  map_->set_up(Luck{log.seed(), log.campaign()}.dice(0, Purpose::map, 0));
  if (LandLog* lands = log.land_log()) map_->lands().begin(*lands);
}

std::string Kit::advice_on(std::string_view message) const {
  for (const luaL_Reg& function : functions()) {
    const auto names = [&](const char* kind) {
      return message.find(fmt::format("call a nil value ({} '{}')", kind, function.name)) !=
             std::string_view::npos;
    };
    if ((names("field") || names("method")) && world_.script.use_of(function.name) == NameUse::own)
      return fmt::format(
          ". Write c:{0}, with a colon. A script that has c.{0} anywhere keeps that name for a thing of its "
          "own",
          function.name);
  }
  return "";
}

int Kit::seats(lua_State* lua) {
  lua::Sandbox::of(lua).charge(players_);
  push_numbers(lua, items_of(all_seats(players_)));
  return 1;
}

int Kit::each(lua_State* lua) {
  if (lua_isnoneornil(lua, 2) || lua_istable(lua, 2))
    refuse(lua, 2, "what c:each gives each seat",
           "a plain value, or a function such as function(seat) return {} end");
  lua::Sandbox::of(lua).charge(players_);
  lua_createtable(lua, players_, 0);
  for (int seat = 1; seat <= players_; ++seat) {
    lua_pushvalue(lua, 2);
    if (lua_isfunction(lua, 2)) {
      lua_pushinteger(lua, seat);
      lua_call(lua, 1, 1);
    }
    lua_rawseti(lua, -2, seat);
  }
  return 1;
}

int Kit::pair(lua_State* lua) {
  constexpr int kCostOfEachTwo = 8;  // a Swiss round at its hardest
  lua::Sandbox::of(lua).charge(kCostOfEachTwo * players_ * players_);
  const PairingRequest request(lua, players_);
  SeatOrder sides;
  for (const auto& [attacker, defender] :
       pairer_.pair(lua, request, referee_.turnout(), referee_.usual_dice(Purpose::shuffle)))
    sides.insert(sides.end(), {attacker, defender});
  referee_.pass_step();
  push_numbers(lua, items_of(sides));
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_pair, 2);
  return 1;
}

int Kit::byes(lua_State* lua) {
  lua::Sandbox::of(lua).charge(players_);
  push_numbers(lua, items_of(pairer_.byes()));
  return 1;
}

int Kit::standings(lua_State* lua) {
  constexpr int kCostOfEach = 30;
  lua::Sandbox::of(lua).charge(kCostOfEach * players_);
  const Ranking ranking = ranking_in_arguments(lua, players_);
  const SeatOrder order = ranking.order(referee_.usual_dice(Purpose::standings));
  referee_.pass_step();
  SeatOrder ranks(players_);
  for (int place = 1; place < players_; ++place)
    ranks[order[place]] = ranking.are_level(order[place], order[place - 1]) ? ranks[order[place - 1]] : place;
  push_numbers(lua, items_of(order));
  push_numbers(lua, items_of(ranks));
  return 2;
}

int Kit::playoff(lua_State* lua) {
  lua::Sandbox::of(lua).charge(players_ * players_);
  lua_settop(lua, 4);
  const SeatOrder order = seats_in(lua, 2, "c:playoff's first argument", players_);
  const int entrants =
      std::min(whole_in(lua, 3, "the number who play off", 0, kMaxPlayers), static_cast<int>(order.size()));
  if (!lua_isfunction(lua, 4))
    refuse(lua, 4, "c:playoff's last argument",
           "a function, such as function(one, other) return c:battle(one, other).winner end");
  push_numbers(lua, items_of(play_off(lua, order, entrants, 4, referee_.turnout(),
                                      toss_coins(referee_.usual_dice(Purpose::playoff)))));
  return 1;
}

int Kit::best(lua_State* lua) {
  lua_settop(lua, 4);
  if (!lua_istable(lua, 2)) refuse(lua, 2, "what c:best chooses from", "a list");
  if (!lua_isfunction(lua, 3))
    refuse(lua, 3, "c:best's second argument", "a function, such as function(seat) return score[seat] end");
  Preference preference(referee_.dice_for(lua, 4, Purpose::best)());
  for (int item = 1; lua_rawgeti(lua, 2, item) != LUA_TNIL; ++item) {
    lua_pushvalue(lua, 3);
    lua_insert(lua, -2);
    preference.rate(lua, 1, item);
  }
  referee_.pass_step();
  const std::optional<int> chosen = preference.chosen();
  if (!chosen) return 1;  // the nil that ends the list
  lua_rawgeti(lua, 2, *chosen);
  lua_pushnumber(lua, preference.rating());
  return 2;
}

int Kit::lookup(lua_State* lua) {
  tables_.look_up(lua);
  return 1;
}

int Kit::match(lua_State* lua) {
  constexpr Range kScores = {-1e15, 1e15};
  if (referee_.must_stop()) return lua::Sandbox::of(lua).stop();
  const auto [attacker, defender] = referee_.opponents(lua);
  const std::array scores = {number_in(lua, 4, "the attacker's score", kScores),
                             number_in(lua, 5, "the defender's score", kScores)};
  Result result = exceeds(scores[0], scores[1]) ? Result::won : Result::even;
  if (exceeds(scores[1], scores[0])) result = Result::lost;
  referee_.settle(attacker, defender, result, scores);
  lua_createtable(lua, 0, 2);
  set_winner_and_loser(lua, attacker, defender, result);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, match_metatable_);
  lua_setmetatable(lua, -2);
  return 1;
}

int Kit::poisson(lua_State* lua) {
  const double mean = number_in(lua, 2, "c:poisson's mean", {0, kMostTrials});
  lua::Sandbox::of(lua).charge(cost_of_inverting(mean));
  lua_pushinteger(lua, poisson_at(roll_fraction(referee_.dice_for(lua, 3, Purpose::poisson)), mean));
  return 1;
}

int Kit::binomial(lua_State* lua) {
  const int trials = whole_in(lua, 2, "c:binomial's number of tries", 0, kMostTrials);
  const double chance = number_in(lua, 3, "a chance", {0, 1});
  lua::Sandbox::of(lua).charge(cost_of_inverting(trials));
  lua_pushinteger(lua,
                  binomial_at(roll_fraction(referee_.dice_for(lua, 4, Purpose::binomial)), trials, chance));
  return 1;
}

int Kit::map(lua_State* lua) {
  if (!map_)
    throw InputError(
        R"(these rules have no map. Set map.hexes, map.grid or map.file in the rule file, as in map.hexes = 2)");
  lua_rawgeti(lua, LUA_REGISTRYINDEX, map_table_);
  return 1;
}

int Kit::present(lua_State* lua) {
  constexpr std::array kAbsences = {"bye", "forfeit", "stand_in"};
  const bool is_here = referee_.turnout().is_here(seat_in(lua, 2, "whoever c:present asks about", players_));
  lua_pushboolean(lua, is_here ? 1 : 0);
  if (is_here) return 1;
  lua_pushstring(lua, kAbsences[static_cast<int>(world_.attendance.absent)]);
  return 2;
}

// The winner of a drawn battle is nil, which names nobody.
int Kit::winner(lua_State* lua) {
  for (int argument = 2; argument <= lua_gettop(lua); ++argument) {
    if (!lua_isnil(lua, argument))
      referee_.name_winner(seat_in(lua, argument, "the campaign's winner", players_));
  }
  return 0;
}

// Any who are not listed share the last place.
int Kit::places(lua_State* lua) {
  lua::Sandbox::of(lua).charge(players_ * players_);
  lua_settop(lua, 3);
  const SeatOrder order = seats_in(lua, 2, "c:places' first argument", players_);
  if (order.empty()) throw InputError("c:places needs a list with the winner in it, at least");
  Ranking ranks(players_);
  if (!lua_isnil(lua, 3)) ranks.read_list(lua, 3, "c:places' list of ranks");
  SeatOrder ahead(players_, static_cast<int>(order.size()));
  for (int place = 0; place < std::ssize(order); ++place) {
    const bool is_level = place > 0 && ranks.has_lists() && ranks.are_level(order[place], order[place - 1]);
    ahead[order[place]] = is_level ? ahead[order[place - 1]] : place;
  }
  referee_.place(ahead);
  return 0;
}

}  // namespace wargauge::script
