#include "models/campaigns/script/starting_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/text.hpp"
#include "models/kit/start.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

constexpr Range kStartingAmounts = {-1e15, 1e15};

bool assigns_to_start(std::string_view text) {
  for (const std::string_view field : {".start", R"("start"])", "'start']"}) {
    for (std::size_t at = text.find(field); at != std::string_view::npos; at = text.find(field, at + 1)) {
      const std::string_view rest =
          text.substr(std::min(text.size(), text.find_first_not_of(" \t", at + field.size())));
      if (rest.starts_with('=') && !rest.starts_with("==")) return true;
    }
  }
  return false;
}

// The one whose key is the entry's value, if that is text.
const Parameter* parameter_named_by(const Script& script, const StartEntry& entry) {
  const auto* key = std::get_if<std::string>(&entry.opening);
  const auto found =
      key != nullptr ? std::ranges::find(script.parameters, *key, &Parameter::key) : script.parameters.end();
  return found != script.parameters.end() ? &*found : nullptr;
}

const Value& usual_opening(const Script& script, const StartEntry& entry) {
  const Parameter* named = parameter_named_by(script, entry);
  return named != nullptr ? named->default_value : entry.opening;
}

Parameter starting_key(const Script& script, const StartEntry& entry) {
  const Parameter* named = parameter_named_by(script, entry);
  Parameter parameter{
      .key = kStart + folded(entry.name),
      .kind = ValueKind::real,
      .default_value = kNone,
      .doc = fmt::format(R"(This player's `{}` in a campaign under way. With "none", it is {}.)", entry.name,
                         named != nullptr ? '`' + folded(named->key) + '`' : to_text(entry.opening)),
      .valid = kStartingAmounts,
      .may_be_none = true,
      .role = ParameterRole::position};
  if (!std::holds_alternative<bool>(entry.opening)) return parameter;
  return {.key = parameter.key,
          .kind = ValueKind::flag,
          .default_value = entry.opening,
          .doc = fmt::format("This player's `{}` in a campaign under way.", entry.name),
          .role = ParameterRole::position};
}

std::string limits_of_start(const Script& script) {
  if (script.start.empty()) {
    return "This script declares no starting state, so it can only be played from its opening. To give it "
           "one, write a line such as start = { score = 0 } above play; in play, read c.start.score[seat], "
           "and "
           "count the rounds from c.round.";
  }
  std::vector<std::string> names;
  names.reserve(script.start.size());
  for (const StartEntry& entry : script.start) names.push_back(folded(entry.name));
  std::string text = fmt::format(
      "The script can be told each player's {}. Whatever else it keeps track of begins as at the opening.",
      listed(names));
  if (script.use_of("pair") == NameUse::kit) {
    text +=
        " Its pairings do not know who has met or had a bye. Any round robin goes on as if each round so far "
        "had one set of its fixtures, and any knock-out is drawn afresh among those who are still in.";
  }
  if (script.takes_map()) text += " Land is dealt out as at the opening, unless map.file names its owners.";
  return text;
}

// A whole number stays one in Lua, as it would have in play.
Value like_opening(const Value& given, const Value& opening) {
  if (std::holds_alternative<bool>(given)) return given;
  const std::optional<double> number = to_number(given);
  if (!number) return opening;
  if (std::holds_alternative<std::int64_t>(opening) && *number == std::floor(*number))
    return static_cast<std::int64_t>(*number);
  return *number;
}

}  // namespace

std::vector<StartEntry> read_start(lua_State* lua) {
  constexpr std::size_t kMostEntries = 100;
  constexpr lua_Unsigned kLongestName = 100;
  std::vector<StartEntry> entries;
  if (lua::push_global(lua, "start") != LUA_TTABLE) return entries;
  const auto is_short = [lua](int index) {
    return lua_type(lua, index) != LUA_TSTRING || lua_rawlen(lua, index) <= kLongestName;
  };
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING || !is_short(-2) || !is_short(-1) || entries.size() == kMostEntries)
      return {};
    const std::optional<Value> value = lua::value_at(lua, -1);
    if (!value) return {};
    entries.push_back({std::string(lua::text_at(lua, -2)), *value});
  }
  std::ranges::sort(entries, {}, &StartEntry::name);
  return entries;
}

bool is_starting_state(const Script& script, const std::vector<StartEntry>& entries) {
  const auto is_start = [](const Parameter& one) { return folded(one.key) == "start"; };
  if (script.use_of("start") != NameUse::own || assigns_to_start(std::get<std::string>(script.code.value)) ||
      std::ranges::any_of(script.parameters, is_start) || std::ranges::any_of(script.choices, is_start))
    return false;
  std::set<std::string> taken = {"left", "losing_run"};  // by attendance
  return std::ranges::all_of(entries, [&](const StartEntry& entry) {
    const std::optional<double> number = to_number(usual_opening(script, entry));
    const bool is_plain =
        number ? std::abs(*number) <= kStartingAmounts.high : std::holds_alternative<bool>(entry.opening);
    return is_plain && is_identifier(entry.name) && taken.insert(folded(entry.name)).second;
  });
}

void offer_starting_state(const Script& script, Schema& schema) {
  schema.start_limits = limits_of_start(script);
  schema.notes = [counts_rounds = script.mentions(".round")](const Rules& rules) -> std::vector<std::string> {
    if (counts_rounds || rounds_played(rules) == 0) return {};
    return {"the script never reads c.round, so the rounds that have been played do not shorten it"};
  };
  if (script.start.empty()) return;
  offer_start(schema);
  for (const StartEntry& entry : script.start) schema.per_player.push_back(starting_key(script, entry));
}

std::vector<std::vector<Value>> read_starting_state(const Script& script, const Rules& rules) {
  std::vector<std::vector<Value>> lists;
  for (const StartEntry& entry : script.start) {
    const Parameter* named = parameter_named_by(script, entry);
    const Value& opening = named != nullptr ? rules.value(folded(named->key)) : entry.opening;
    std::vector<Value>& list = lists.emplace_back();
    for (int seat = 1; seat <= rules.players(); ++seat)
      list.push_back(like_opening(rules.value(player_key(seat, kStart + folded(entry.name))), opening));
  }
  return lists;
}

void set_starting_state(lua_State* lua, const World& world) {
  if (world.script.start.empty()) return;
  lua_newtable(lua);
  for (std::size_t entry = 0; entry < world.start.size(); ++entry) {
    lua_createtable(lua, world.config.players, 0);
    for (int seat = 0; seat < world.config.players; ++seat) {
      lua::push(lua, world.start[entry][seat]);
      lua_rawseti(lua, -2, seat + 1);
    }
    lua_setfield(lua, -2, world.script.start[entry].name.c_str());
  }
  lua_setfield(lua, -2, "start");
}

std::string advice_on_start(const Script& script, std::string_view message) {
  if (!script.start.empty() || script.use_of("start") != NameUse::own ||
      message.find("index a nil value (field 'start')") == std::string_view::npos)
    return "";
  return ". For c.start, declare a table such as start = { score = 0 }, with no `local` before it. Each "
         "value "
         "must be a number, true, false, or the key of a parameter that is a number, in quotes; and the "
         "names "
         "left and losing_run are taken. A script that sets any .start, or has a parameter called start, "
         "keeps "
         "that name for a thing of its own";
}

}  // namespace wargauge::script
