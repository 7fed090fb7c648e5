#include "models/campaigns/script/referee.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <utility>

#include "io/input_error.hpp"
#include "io/text.hpp"

#include "models/campaigns/script/arguments.hpp"
#include "models/campaigns/script/methods.hpp"
#include "models/campaigns/script/starting_state.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

constexpr double kCertain = 100;  // the most that an edge counts for, in log-odds

constexpr int kBattleMetatable = lua_upvalueindex(3);

int no_such_parameter(lua_State* lua) {
  throw InputError(
      fmt::format("c.params has no {}. Declare it in the list called parameters, with no `local` before that",
                  lua::describe(lua, 2)));
}

// A script may keep things of its own in `c`, but a near miss is a slip.
int no_such_field(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  for (const char* name : {"players", "params", "carry_over", "round", "names", "skills", "end_round"}) {
    if (is_near_miss(lua::text_at(lua, 2), name))
      throw InputError(fmt::format("c has no {}. Did you mean {}?", lua::describe(lua, 2), name));
  }
  return 0;
}

int no_such_outcome(lua_State* lua) {
  const std::string_view key = lua_type(lua, 2) == LUA_TSTRING ? lua::text_at(lua, 2) : "";
  if (key == "winner" || key == "loser") return 0;  // a draw
  if (key == "unplayed") return 0;
  throw InputError(
      fmt::format("a battle has no {}, only winner, loser, attacker_loss, defender_loss and unplayed",
                  lua::describe(lua, 2)));
}

[[noreturn]] void refuse_dice(lua_State* lua, std::string_view text) {
  std::string advice = why_not_dice(text);
  if (text.find('/') != std::string_view::npos) advice += R"(. Or write math.ceil(c:roll("d6") / 2))";
  throw InputError(fmt::format("what c:roll rolls must be {}, not {}{}{}",
                               Parameter{.kind = ValueKind::dice}.allowed(), lua::describe(lua, 2),
                               advice.empty() || advice.starts_with('.') ? "" : ". ", advice));
}

void set_field(lua_State* lua, const char* name, const Value& value) {
  lua::push(lua, value);
  lua_setfield(lua, -2, name);
}

}  // namespace

void set_winner_and_loser(lua_State* lua, int attacker, int defender, Result result) {
  if (result == Result::even || result == Result::idle) return;
  lua_pushinteger(lua, 1 + attacker);
  lua_setfield(lua, -2, result == Result::won ? "winner" : "loser");
  lua_pushinteger(lua, 1 + defender);
  lua_setfield(lua, -2, result == Result::won ? "loser" : "winner");
}

void Referee::make_table(lua_State* lua) {
  using lua::guarded;
  constexpr std::array<luaL_Reg, 10> kMethods = {{{"battle", kMethod<&Referee::battle>},
                                                  {"result", kMethod<&Referee::result>},
                                                  {"end_round", kMethod<&Referee::end_round>},
                                                  {"measure", kMethod<&Referee::measure>},
                                                  {"roll", kMethod<&Referee::roll>},
                                                  {"chance", kMethod<&Referee::chance>},
                                                  {"pick", kMethod<&Referee::pick>},
                                                  {"shuffle", kMethod<&Referee::shuffle>},
                                                  {"say", kMethod<&Referee::say>},
                                                  {nullptr, nullptr}}};
  lua_newtable(lua);
  lua_pushlightuserdata(lua, this);
  lua_pushvalue(lua, -2);
  push_metatable(lua, guarded<no_such_outcome>);
  luaL_setfuncs(lua, kMethods.data(), 3);
  push_metatable(lua, guarded<no_such_field>);
  lua_setmetatable(lua, -2);
  set_field(lua, "players", players_);
  set_field(lua, "carry_over", world_.config.carry_over);
  set_field(lua, "round", world_.rounds_played + 1);
  set_starting_state(lua, world_);

  lua_newtable(lua);
  for (const auto& [key, value] : world_.params) set_field(lua, key.c_str(), value);
  set_choices(lua);
  push_metatable(lua, guarded<no_such_parameter>);
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, "params");

  lua_newtable(lua);
  lua_newtable(lua);
  for (int seat = 0; seat < players_; ++seat) {
    lua_pushstring(lua, world_.config.seats[seat].name.c_str());
    lua_rawseti(lua, -3, seat + 1);
    lua_pushnumber(lua, world_.config.seats[seat].skill);
    lua_rawseti(lua, -2, seat + 1);
  }
  lua_setfield(lua, -3, "skills");
  lua_setfield(lua, -2, "names");
}

// In the table on top of the stack.
void Referee::set_choices(lua_State* lua) const {
  for (const auto& [key, values] : world_.choices) {
    lua_newtable(lua);
    for (int seat = 0; seat < players_; ++seat) {
      lua::push(lua, values[strategies_[seat]][seat]);
      lua_rawseti(lua, -2, seat + 1);
    }
    lua_setfield(lua, -2, key.c_str());
  }
}

void Referee::hand_out_strategies(lua_State* lua) const {
  if (!world_.draw_strategies.is_by_lot()) return;
  lua_getfield(lua, -1, "params");
  set_choices(lua);
  lua_pop(lua, 1);
}

void Referee::hand_out_skills(lua_State* lua) const {
  if (!world_.draw_skills.is_by_lot() && !turnout_.has_stand_ins()) return;
  lua_pushliteral(lua, "skills");
  if (lua_rawget(lua, -2) == LUA_TTABLE) {
    for (int seat = 0; seat < players_; ++seat) {
      lua_pushnumber(lua, turnout_.skill_of(seat));
      lua_rawseti(lua, -2, seat + 1);
    }
  }
  lua_pop(lua, 1);
}

// Whoever throws a game has no chance, unless the other does too.
double Referee::skill_in_play(int seat) const {
  const SeatChoices& until = world_.throws_until;
  const bool throws =
      !until.empty() && round_in_play() <= std::get<std::int64_t>(until[strategies_[seat]][seat]);
  return turnout_.skill_of(seat) - (throws ? 2 * kCertain : 0);
}

void Referee::begin(CampaignLog& log, const ResultForcer& forcer) {
  log_ = &log;
  strategies_ = world_.draw_strategies(log.seed(), log.campaign());
  forcer_ = forcer;
  forcer_.begin(log);
  turnout_.begin(log);
  named_ = {};
  players_ahead_.clear();
  battles_.clear();
  std::fill_n(standings_.begin(), players_,
              ExactStanding{.holdings = NAN});  // nobody has said what they start with
  std::fill_n(results_.begin(), players_, RoundResult());
}

Winners Referee::first_placed() const {
  Winners first;
  for (std::size_t seat = 0; seat < players_ahead_.size(); ++seat) first[seat] = players_ahead_[seat] == 0;
  return first;
}

std::string Referee::omission() const {
  if (log_->rounds() == 0 && world_.rounds_played > 0)
    return fmt::format(
        "with start.round = {}, play ended without calling c:end_round: there is nothing left to play",
        world_.rounds_played);
  if (log_->rounds() == 0) return "play ended without calling c:end_round, so there is nothing to measure";
  if (!battles_.empty()) return "play ended after a battle, without calling c:end_round to record it";
  if (!players_ahead_.empty() && named_.any() && named_ != first_placed())
    return "c:winner and c:places name different winners. c:places is enough by itself";
  return "";
}

void Referee::finish() {
  if (turnout_.leavers() > 0) log_->count_leavers(turnout_.leavers());
  if (players_ahead_.empty()) return;
  for (int seat = 0; seat < players_; ++seat) {
    if (players_ahead_[seat] == 0) log_->name_winner(seat);
  }
  if (Scorecard* card = log_->scorecard())
    card->players_ahead.assign(players_ahead_.begin(), players_ahead_.end());
}

DiceStream& Referee::dice_for(lua_State* lua, int argument, Purpose usual) {
  if (lua_isnoneornil(lua, argument)) return usual_dice(usual);

  const std::uint32_t purpose = purpose_in(lua, argument);
  if (purpose == purpose_of("battle")) forcer_.see_battle_dice(purpose);
  return log_->dice(purpose);
}

// A script that goes on past the last round allowed ends as it stands.
bool Referee::must_stop() const { return !log_->may_go_on() || forcer_.has_seen_enough(); }

std::pair<int, int> Referee::opponents(lua_State* lua) const {
  const std::pair seats = {seat_in(lua, 2, "the attacker", players_),
                           seat_in(lua, 3, "the defender", players_)};
  if (seats.first == seats.second)
    throw InputError(fmt::format("seat {} cannot fight itself", seats.first + 1));
  return seats;
}

void Referee::record(int attacker, int defender, Result result, const unequal::Clash* clash,
                     std::span<const double> scores) {
  battles_.push_back({attacker, defender, result});
  pass_step();
  log_->battle(attacker, defender, result);
  turnout_.note_played({attacker, defender}, result);
  results_[attacker].add(result);
  results_[defender].add(reversed(result));
  if (diary_ != nullptr) diary_->see_battle(attacker, defender, result, clash, scores);
}

void Referee::settle(int attacker, int defender, Result result, std::span<const double> scores) {
  const Pair game = {attacker, defender};
  if (!turnout_.is_here(attacker) || !turnout_.is_here(defender)) {
    if (!world_.asks_who_is_present)
      throw InputError(
          fmt::format("seat {} is away, but the script settles its battle all the same. Have it ask "
                      "c:present(seat) first",
                      1 + (turnout_.is_here(attacker) ? defender : attacker)));
    if (turnout_.misses(game))
      return turnout_.note_missed(game, result == Result::even ? Result::idle : result);
  }
  forcer_.see_result({log_->rounds(), attacker, defender}, result, *log_);
  record(attacker, defender, result, nullptr, scores);
}

unequal::Clash Referee::read_clash(lua_State* lua, int attacker, int defender) const {
  constexpr std::array<std::string_view, 3> kOptions = {"attacker_strength", "defender_strength", "edge"};
  constexpr int kUsualUnits = 20;
  constexpr double kHopeless = 1e-9;  // stands for a strength of 0
  const Config& config = world_.config;
  const double usual = kUsualUnits * config.battle.unit_points;
  unequal::Clash clash = {{.points = usual, .skill = skill_in_play(attacker)},
                          {.points = usual, .skill = skill_in_play(defender)}};
  if (lua_isnil(lua, 4)) return clash;
  push_fields(lua, 4, "c:battle's third argument", kOptions);
  if (!lua_isnil(lua, -3) || !lua_isnil(lua, -2)) {
    clash.attacker.points = std::max(kHopeless, number_in(lua, -3, kOptions[0], {0, 1e9}));
    clash.defender.points = std::max(kHopeless, number_in(lua, -2, kOptions[1], {0, 1e9}));
  }
  const double edge = lua_isnil(lua, -1) ? 0 : number_in(lua, -1, kOptions[2], {-1e9, 1e9});
  if (config.carry_over) clash.attacker.skill += std::clamp(edge, -kCertain, kCertain);
  return clash;
}

int Referee::miss_battle(lua_State* lua, const Pair& game) {
  const Result result = turnout_.give_up(game);
  lua_createtable(lua, 0, 5);
  for (const char* loss : {"attacker_loss", "defender_loss"}) {
    lua_pushnumber(lua, 0);
    lua_setfield(lua, -2, loss);
  }
  lua_pushboolean(lua, 1);
  lua_setfield(lua, -2, "unplayed");
  set_winner_and_loser(lua, game.attacker, game.defender, result);
  lua_pushvalue(lua, kBattleMetatable);
  lua_setmetatable(lua, -2);
  return 1;
}

// The one place where a battle is decided, unless the script does that itself.
int Referee::battle(lua_State* lua) {
  if (must_stop()) return lua::Sandbox::of(lua).stop();
  lua_settop(lua, 5);
  const auto [attacker, defender] = opponents(lua);
  const unequal::Clash clash = read_clash(lua, attacker, defender);
  if (turnout_.misses({attacker, defender})) return miss_battle(lua, {attacker, defender});
  const Config& config = world_.config;
  if (config.battle.model == unequal::ModelKind::lanchester)  // its units fall one at a time
    lua::Sandbox::of(lua).charge((clash.attacker.points + clash.defender.points) / config.battle.unit_points);
  DiceStream own = Luck{log_->seed(), log_->campaign()}.dice(log_->rounds(), Purpose::battle,
                                                             static_cast<int>(battles_.size()));
  DiceStream& dice = lua_isnil(lua, 5) ? own : log_->dice(purpose_in(lua, 5));
  const Meeting meeting{log_->rounds(), attacker, defender};
  const unequal::Outcome outcome = log_->first_battle().decide(meeting, dice, [&](DiceStream& luck) {
    return world_.battles->fight_with(config.carry_over, clash, luck);
  });
  forcer_.see_battle(meeting);
  record(attacker, defender, outcome.attacker, &clash);

  lua_createtable(lua, 0, 4);
  lua_pushnumber(lua, outcome.attacker_loss);
  lua_setfield(lua, -2, "attacker_loss");
  lua_pushnumber(lua, outcome.defender_loss);
  lua_setfield(lua, -2, "defender_loss");
  set_winner_and_loser(lua, attacker, defender, outcome.attacker);
  lua_pushvalue(lua, kBattleMetatable);  // last, since it slows the setting of new fields
  lua_setmetatable(lua, -2);
  return 1;
}

int Referee::result(lua_State* lua) {
  if (must_stop()) return lua::Sandbox::of(lua).stop();
  const auto [attacker, defender] = opponents(lua);
  settle(attacker, defender, result_in(lua, 4, "the winner", attacker, defender));
  return 0;
}

int Referee::end_round(lua_State* lua) {
  if (must_stop()) return lua::Sandbox::of(lua).stop();
  constexpr std::array<std::string_view, 3> kLists = {"holdings", "condition", "out"};
  lua_settop(lua, 2);
  push_fields(lua, 2, "c:end_round's argument", kLists);
  const std::span<ExactStanding> standings = std::span(standings_).first(players_);
  for (int seat = 0; seat < players_; ++seat)
    standings[seat] = {standings[seat].holdings, std::exchange(results_[seat], {}).result()};
  read_amounts(lua, 3, kLists[0], standings, &ExactStanding::holdings);
  if (!lua_isnil(lua, 4)) read_amounts(lua, 4, kLists[1], standings, &ExactStanding::condition);
  if (!lua_isnil(lua, 5)) read_who_is_out(lua, 5, standings);

  log_->end_exact_round(standings);
  for (const auto& [attacker, defender, result] : battles_)
    log_->weigh_battle(result, standings[attacker].condition, standings[defender].condition);
  pass_step();
  battles_.clear();
  if (lands_ != nullptr && log_->land_log() != nullptr) lands_->end_round(*log_->land_log());
  if (diary_ != nullptr) diary_->see_round(log_->rounds(), log_->standings(log_->rounds() - 1));
  turnout_.end_round(*log_, standings);
  lua_pushinteger(lua, round_in_play());
  lua_setfield(lua, kTable, "round");
  lua_pushvalue(lua, kTable);
  hand_out_skills(lua);
  return 0;
}

void Referee::name_winner(int seat) {
  named_.set(seat);
  log_->name_winner(seat);
}

int Referee::measure(lua_State* lua) {
  const std::vector<Measure>& measures = world_.script.measures;
  const auto measure =
      std::ranges::find(measures, lua_type(lua, 2) == LUA_TSTRING ? lua::text_at(lua, 2) : "", &Measure::key);
  if (measure == measures.end())
    throw InputError(fmt::format(
        "there is no measure {}. Declare it in the list called measures, with no `local` before that",
        lua::describe(lua, 2)));
  const Range valid = measure->kind == MeasureKind::rate ? Range{0, 1} : Range{-1e30, 1e30};
  log_->observe(core::kCount + static_cast<int>(measure - measures.begin()),
                lua_isboolean(lua, 3) ? lua_toboolean(lua, 3) : number_in(lua, 3, measure->key, valid));
  return 0;
}

int Referee::roll(lua_State* lua) {
  constexpr std::size_t kLongest = 200;
  constexpr std::size_t kMostKnown = 1000;
  if (lua_type(lua, 2) == LUA_TNUMBER) refuse(lua, 2, "what c:roll rolls", R"(in quotes, as "d6" or "3" is)");
  const std::string_view text =
      lua_type(lua, 2) == LUA_TSTRING && lua_rawlen(lua, 2) <= kLongest ? lua::text_at(lua, 2) : "";
  auto known = known_dice_.find(text);
  if (known == known_dice_.end()) {
    const std::optional<Dice> dice = parse_dice(text);
    if (!dice) refuse_dice(lua, text);
    if (known_dice_.size() == kMostKnown) known_dice_.clear();
    known = known_dice_.emplace(text, *dice).first;
  }
  lua_pushinteger(lua, known->second.roll(dice_for(lua, 3, Purpose::roll)));
  return 1;
}

int Referee::chance(lua_State* lua) {
  const double chance = number_in(lua, 2, "a chance", {0, 1});
  lua_pushboolean(lua, happens(dice_for(lua, 3, Purpose::chance), chance) ? 1 : 0);
  return 1;
}

int Referee::pick(lua_State* lua) {
  const int count = whole_in(lua, 2, "the number that c:pick picks from", 1, 1'000'000'000);
  lua_pushinteger(lua, 1 + wargauge::pick(dice_for(lua, 3, Purpose::pick), count));
  return 1;
}

int Referee::shuffle(lua_State* lua) {
  if (!lua_istable(lua, 2)) refuse(lua, 2, "what c:shuffle shuffles", "a list");
  DiceStream& dice = dice_for(lua, 3, Purpose::shuffle);
  const lua_Unsigned size = lua_rawlen(lua, 2);
  lua::Sandbox::of(lua).charge(static_cast<double>(size));
  for (int last = 2; last <= static_cast<int>(size); ++last) {
    const int other = 1 + wargauge::pick(dice, last);
    lua_rawgeti(lua, 2, last);
    lua_rawgeti(lua, 2, other);
    lua_rawseti(lua, 2, last);
    lua_rawseti(lua, 2, other);
  }
  pass_step();
  lua_settop(lua, 2);
  return 1;
}

int Referee::say(lua_State* lua) {
  if (diary_ != nullptr) diary_->say(lua::words_from(lua, 2));
  return 0;
}

}  // namespace wargauge::script
