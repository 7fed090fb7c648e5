#include "models/lua/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/lua/values.hpp"
#include "sim/rolls.hpp"

namespace wargauge::lua {
namespace {

constexpr std::size_t kMegabytes = 16;
constexpr const char* kNoDice = "a formula cannot roll dice, since it is worked out once, before play";

// Reading what the table on top of the stack lacks calls `function`, with the formula as its upvalue.
void on_missing(lua_State* lua, lua_CFunction function, Formula* formula) {
  lua_newtable(lua);
  lua_pushlightuserdata(lua, formula);
  lua_pushcclosure(lua, function, 1);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

const Formula& formula_of(lua_State* lua) {
  return *static_cast<const Formula*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

}  // namespace

Formula::Formula(const Rules& rules, std::string key, std::vector<std::string> inputs)
    : key_(std::move(key)), code_(rules.settings.at(key_)), inputs_(std::move(inputs)), sandbox_(kMegabytes) {
  for (const Parameter& parameter : rules.schema->parameters) {
    if (parameter.key.starts_with(kCustom)) custom_[parameter.key] = rules.value(parameter.key);
  }
  sandbox_.dice = []() -> DiceStream& { throw InputError(kNoDice); };
  try {
    sandbox_.protect([this](lua_State* lua) { set_up(lua); });
    function_ = compile();
  } catch (const Failure& failure) {
    throw InputError(
        Mistake{place_of(code_, failure.line), fmt::format("{} is not Lua: {}", key_, failure.what()), key_});
  }
  sandbox_.save();
}

void Formula::set_up(lua_State* lua) {
  lua_newtable(lua);
  on_missing(lua, guarded<custom_number>, this);
  lua_setglobal(lua, "custom");
  lua_pushglobaltable(lua);
  on_missing(lua, guarded<unknown_name>, this);
}

int Formula::compile() {
  const std::string head = fmt::format("local {} = ...; ", fmt::join(inputs_, ", "));
  const std::string code = to_text(code_.value);
  try {
    return sandbox_.compile(head + "return " + code);
  } catch (const Failure& failure) {
    if (trim(code).starts_with('=')) throw Failure(1, "leave out the = at its start");
    if (code.find("return") == std::string::npos) {
      if (trim(code).starts_with("if "))
        throw Failure(failure.line,
                      "write return before each value, as in if own > 6 then return 12 else return 8 end");
      throw;
    }
    return sandbox_.compile(head + code);
  }
}

int Formula::unknown_name(lua_State* lua) {
  const std::string name = folded(words_from(lua, 2));
  if (name == "max" || name == "min" || name == "abs")
    throw InputError(fmt::format("{} means nothing here. Write math.{}", describe(lua, 2), name));
  if (name == "if") throw InputError("in place of IF(test, a, b), write (test and a or b)");
  if (name.starts_with('d') && parse_dice(name)) throw InputError(kNoDice);
  throw InputError(
      fmt::format("{} means nothing here. The inputs are {}, and your own numbers are written custom.NAME",
                  describe(lua, 2), listed(formula_of(lua).inputs_)));
}

int Formula::custom_number(lua_State* lua) {
  const std::map<std::string, Value>& numbers = formula_of(lua).custom_;
  const auto found = numbers.find(kCustom + folded(words_from(lua, 2)));
  if (found == numbers.end())
    throw InputError(fmt::format("there is no {} under [custom]", describe(lua, 2)));
  push(lua, found->second);
  return 1;
}

int Formula::operator()(std::initializer_list<Value> inputs, Range valid) {
  int result = 0;
  try {
    sandbox_.restore();
    sandbox_.protect([&](lua_State* lua) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, function_);
      for (const Value& input : inputs) push(lua, input);
      lua_call(lua, static_cast<int>(inputs.size()), LUA_MULTRET);
      if (lua_gettop(lua) > 1)
        throw InputError("it gives several values. Write decimals with a point, as in 0.5");
      const std::optional<lua_Integer> number = whole_at(lua, 1);
      if (!number || static_cast<double>(*number) < valid.low || static_cast<double>(*number) > valid.high) {
        throw InputError(fmt::format("it gives {}, which is not a whole number from {} to {}{}",
                                     describe(lua, 1), valid.low, valid.high,
                                     !number && lua_type(lua, 1) == LUA_TNUMBER
                                         ? ". To round down, divide with // or use math.floor"
                                         : ""));
      }
      result = static_cast<int>(*number);
    });
  } catch (const Failure& failure) {
    std::vector<std::string> given;
    for (const Value& input : inputs)
      given.push_back(fmt::format("{} = {}", inputs_[given.size()], to_toml(input)));
    throw InputError(Mistake{place_of(code_, failure.line),
                             fmt::format("{} fails with {}: {}", key_, listed(given), failure.what()), key_});
  }
  return result;
}

}  // namespace wargauge::lua
